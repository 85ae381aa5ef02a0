import { expect, test } from 'vitest';
import { extended } from '@/engine/model/testing/models';
import { shape, tag } from '@/engine/runtime/testing/draw';
import { boundary, call, error, job, jobType, times } from '@/engine/runtime/testing/shapes';
import { HOUR, auditedActions, workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { unique } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';

const app = await workshop();
const { system } = app;

async function waitingJob(...settings: string[]) {
  const type = unique('type');
  const shapes = {
    work: job(jobType(type, '2'), ...settings),
    caught: boundary('work', error('A')),
  };
  return {
    type,
    instance: await app.run('start -> work -> next; caught -> handle', shapes, { n: 1 }),
  };
}
const answer = ({ id, leaseId }, verb: string, body = {}) =>
  system.post(`/jobs/${id}/${verb}`, { leaseId, ...body });

test('a job is leased with its variables, and its outputs move the process on', async () => {
  const { type, instance } = await waitingJob();
  const [leased] = await app.activate({ type });
  expect(leased).toMatchObject({
    type,
    instanceId: instance.id,
    elementId: 'work',
    variables: { n: 1 },
  });
  await refused(answer(leased, 'complete', { outputs: { RUNTIME: 1 } }), 'invalid_outputs');
  await ok(answer(leased, 'complete', { outputs: { n: 2 } }));
  await refused(answer(leased, 'complete'), 'not_found');
  expect(await auditedActions(instance)).toEqual([]);
  expect(await app.read(instance)).toMatchObject({ current: ['next'], variables: { n: 2 } });
});

test('a lease keeps others out until it ends, and is void once another worker has the job', async () => {
  const { type } = await waitingJob();
  const [first] = await app.activate({ type, leaseMs: HOUR });
  expect(await app.activate({ type })).toEqual([]);
  passTime(HOUR);
  const [second] = await app.activate({ type });
  await refused(answer(first, 'complete'), 'not_holder');
  await ok(answer(second, 'complete'));
});

test('a failure backs off, and the last one is an incident', async () => {
  passTime(0);
  const { type, instance } = await waitingJob();
  const [first] = await app.activate({ type });
  expect((await ok(answer(first, 'fail', { message: 'Down' }))).retries).toBe(1);
  await refused(answer(first, 'fail'), 'not_holder');
  expect(await app.activate({ type })).toEqual([]);
  expect(await listAll(system, `/jobs?type=${type}`)).toMatchObject([
    { status: 'backing_off', lastFailure: 'Down' },
  ]);

  passTime(1000);
  await ok(answer((await app.activate({ type }))[0], 'fail', { message: 'Still down' }));
  const [incident] = (await app.read(instance)).incidents;
  expect(incident.message).toContain('Still down');
  await ok(system.post(`/incidents/${incident.id}/retry`));
  expect(await app.activate({ type })).toMatchObject([{ retries: 2 }]);
});

test.each([
  ['A', ['handle'], 0],
  ['B', [], 1],
])('the error %s is caught, or is an incident', async (errorCode, tasks, incidents) => {
  const { type, instance } = await waitingJob();
  await ok(answer((await app.activate({ type }))[0], 'error', { errorCode }));
  expect([await app.tasksAt(instance), (await app.read(instance)).incidents.length]).toEqual([
    tasks,
    incidents,
  ]);
});

test('an admin completes a job by hand, which is logged', async () => {
  const { type, instance } = await waitingJob();
  const [{ id }] = await app.activate({ type });
  await refused(app.ann.post(`/jobs/${id}/complete`), 'forbidden');
  await ok(system.post(`/jobs/${id}/complete`));
  expect([await app.tasksAt(instance), await auditedActions(instance)]).toEqual([
    ['next'],
    ['job.completed'],
  ]);
});

test('an instance’s jobs take in those of the instances that it called', async () => {
  const called = await app.deploy('start -> work', { work: job() });
  await app.start(called);
  const instance = await app.run('start -> c; start -> own', { c: call(called), own: job() });
  expect(await app.activate({ instanceId: instance.id, elementId: 'work' })).toHaveLength(1);
  expect(await app.activate({ instanceId: instance.id })).toMatchObject([{ elementId: 'own' }]);
});

test('workers that ask at once get different jobs, and every one of them', async () => {
  const { type } = await waitingJob(times('20'));
  const leased = (
    await Promise.all(Array.from({ length: 8 }, () => app.activate({ type, limit: 3 })))
  ).flat();
  expect(leased).toHaveLength(20);
  expect(new Set(leased.map(({ variables }) => variables.loopCounter)).size).toBe(20);
});

test('a long poll lets other requests through, and answers when a job comes', async () => {
  const type = unique('type');
  expect(await app.activate({ type, waitMs: 20 })).toEqual([]);
  const polling = app.activate({ type, waitMs: 50_000 });
  const instance = await app.run('start -> work', { work: job(jobType(type)) });
  expect(await polling).toMatchObject([{ instanceId: instance.id }]);
});

const mapping = (errorCode: string, exception = '', includeChildExceptions = false) =>
  tag('flowable:mapException', { errorCode, includeChildExceptions }, exception);

test.each([
  [mapping('A', 'Io'), ['Io'], ['a']],
  [mapping('A', 'Io'), ['Eof', 'Io'], []],
  [mapping('A', 'Io'), undefined, []],
  [mapping('A', 'Io', true), ['Eof', 'Io'], ['a']],
  [mapping('B') + mapping('A', 'Io'), ['Io'], ['a']],
  [mapping('B') + mapping('A', 'Io'), undefined, ['b']],
])('V5 with %s, the failure %j leads to %j', async (mappings, exceptions, tasks) => {
  const type = unique('type');
  const instance = await app.run('start -> work -> next; onA -> a; onB -> b', {
    work: shape('serviceTask', { 'flowable:class': type }, extended(mappings)),
    onA: boundary('work', error('A')),
    onB: boundary('work', error('B')),
  });
  const { retries } = await ok(answer((await app.activate({ type }))[0], 'fail', { exceptions }));
  expect(retries).toBe(tasks.length > 0 ? 0 : 2);
  expect((await app.read(instance)).current).toEqual(tasks.length > 0 ? tasks : ['work']);
});
