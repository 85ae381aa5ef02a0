import { expect, test } from 'vitest';
import { file } from '@/engine/runtime/testing/draw';
import { job, jobType } from '@/engine/runtime/testing/shapes';
import { client, listAll, ok, refused } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { startLine, upload } from '@/lib/testing/models';
import { person, scoped, service, team, unique } from '@/lib/testing/people';
import { factsOf } from '@/lib/testing/tasks';
import { passTime } from '@/lib/testing/time';
import { clock } from '@/lib/platform/basics/clock';
import { openEvents } from '@/lib/tasks/events/testing/streams';
import { HOUR } from '@/lib/oversight/tallies/testing/history';

const inHours = (hours: number) => new Date(clock.ms() + hours * HOUR).toISOString();
const tokenFor = async (maker, id: string, body = {}) =>
  client(id, (await ok(maker.post(`/users/${id}/tokens`, { name: 'Nightly', ...body }))).token);

test('A6 only an admin gives scopes, to a service, and they outrank its level', async () => {
  const { system, ann } = await team();
  const robot = await service({ access: 'worker' });
  const asking = (scopes) => ({ name: 'T', scopes });
  await refused(robot.post(`/users/${robot.id}/tokens`, asking(['deploy'])), 'forbidden');
  await refused(system.post(`/users/${ann.id}/tokens`, asking(['read'])), 'invalid_request');
  for (const scopes of [[], ['admin'], ['start'], ['jobs:'], ['read:x'], ['constructor']])
    await refused(system.post(`/users/${robot.id}/tokens`, asking(scopes)), 'invalid_request');
  const deployer = await tokenFor(system, robot.id, { scopes: ['deploy'] });
  await ok(deployer.post('/deployments', upload(lineModel(unique('p'), [{ id: 'a' }]))));
  expect((await ok(deployer.get('/me'))).permissions).toEqual(['self.read', 'models.deploy']);
});

test('A6 a job type may have colons, and must be asked for by name', async () => {
  const system = await service();
  const model = file('start -> t', { t: job(jobType('io.erp:pay:1')) }, 'paying');
  await ok(system.post('/deployments', upload({ 'p.bpmn': model })));
  const { id: instanceId } = await ok(system.post('/instances', { processId: 'paying' }));
  const narrow = await tokenFor(system, system.id, { scopes: ['jobs:io.erp'] });
  const right = await tokenFor(system, system.id, { scopes: ['jobs:io.erp:pay:1'] });
  for (const body of [{}, { instanceId }, { type: 'io.erp:pay:1' }])
    await refused(narrow.post('/jobs/activate', body), 'forbidden');
  const request = ['/jobs/activate', { type: 'io.erp:pay:1' }, { 'idempotency-key': 'k' }] as const;
  expect((await ok(right.post(...request))).items).toHaveLength(1);
  await refused(narrow.post(...request), 'forbidden');
});

test('A6 a starter follows what it started, with no variables, and is replayed nobody else’s answer', async () => {
  const system = await service();
  const [one, other] = [
    await startLine(system, [{ id: 'a' }]),
    await startLine(system, [{ id: 'a' }]),
  ];
  const request = [
    '/instances',
    { processId: one.processId, variables: { salary: 1 } },
    { 'idempotency-key': 'k' },
  ] as const;
  expect(await ok(system.post(...request))).toHaveProperty('variables');
  const sibling = await tokenFor(system, system.id, { scopes: [`start:${one.processId}`] });
  await refused(sibling.post(...request), 'invalid_request');
  await refused(sibling.get(`/instances/${other.instance.id}`), 'forbidden');
  expect((await listAll(sibling, '/instances/mine')).map(({ processId }) => processId)).toEqual([
    one.processId,
    one.processId,
  ]);

  const starter = await scoped(`start:${one.processId}`);
  const started = await ok(starter.post(...request));
  for (const answer of [started, await ok(starter.get(`/instances/${started.id}`))])
    expect(answer).not.toHaveProperty('variables');
  await refused(starter.get(`/instances/${one.instance.id}`), 'forbidden');
});

test('A6 provisioning gives no rights and no way in', async () => {
  const [scim, admin, robot] = [
    await scoped('scim'),
    await person({ access: 'admin' }),
    await service({ access: 'worker' }),
  ];
  await ok(scim.put('/users/kim', { name: 'Kim', groups: ['sales'], access: 'worker' }));
  for (const [id, body] of [
    ['kim', { access: 'manager' }],
    ['kim', { password: 'plum ladder violin' }],
    ['new', { kind: 'service' }],
    [admin.id, { email: 'me@example.com' }],
    [robot.id, { active: false }],
  ] as const)
    await refused(scim.put(`/users/${id}`, body), 'forbidden');
  await refused(scim.patch('/users/kim', { access: 'admin' }), 'forbidden');
  await refused(scim.post('/users', { id: 'boss', access: 'admin' }), 'forbidden');
});

test('A6 a token expires, with its stream and the tokens that it made, and its last use is shown', async () => {
  const ann = await person();
  await refused(
    ann.post(`/users/${ann.id}/tokens`, { name: 'Old', expiresAt: clock.iso() }),
    'invalid_request',
  );
  const brief = await tokenFor(ann, ann.id, { expiresAt: inHours(2) });
  const lastUse = async () => (await listAll(ann, `/users/${ann.id}/tokens`))[1].lastUsedAt;
  expect(await lastUse()).toBeNull();
  passTime(HOUR);
  await refused(
    brief.post(`/users/${ann.id}/tokens`, { name: 'Heir', expiresAt: inHours(2) }),
    'invalid_request',
  );
  const heir = await tokenFor(brief, ann.id);
  expect(await lastUse()).toBe(clock.iso());
  const stream = await openEvents(brief);
  passTime(HOUR);
  for (const who of [brief, heir]) await refused(who.get('/me'), 'unauthenticated');
  await stream.heard();
  expect(stream.ended).toBe(true);
});

test('A7 facts and audit entries name the token, and its person is told of it', async () => {
  const { system, group, ann } = await team();
  const { task, instance } = await startLine(system, [{ id: 'a', candidateGroups: group }]);
  await tokenFor(ann, ann.id, { name: 'Own' });
  const borrowed = await tokenFor(system, ann.id);
  expect(await listAll(ann, '/notifications')).toMatchObject([
    { kind: 'token', actorName: system.id, taskId: null, taskName: 'Nightly', unread: true },
  ]);
  await ok(borrowed.command(task, 'claim'));
  await ok(
    (await tokenFor(system, system.id, { name: 'Janitor' })).post(
      `/instances/${instance.id}/cancel`,
    ),
  );
  await ok(
    ann.delete(`/users/${ann.id}/tokens/${(await listAll(ann, `/users/${ann.id}/tokens`))[2].id}`),
  );
  expect((await factsOf(system, task)).map(({ type, token }) => [type, token?.name])).toEqual([
    ['announced', undefined],
    ['claimed', 'Nightly'],
    ['cancelled', 'Janitor'],
  ]);
  expect(await listAll(system, '/audit?action=instance.cancelled&q=janitor')).toMatchObject([
    { token: { name: 'Janitor' } },
  ]);
});
