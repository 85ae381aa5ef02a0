import { beforeAll, expect, test, vi } from 'vitest';
import * as bpmn from '@/engine/runtime/testing/shapes';
import { query } from '@/lib/platform/db/query';
import { onPostgres } from '@/lib/platform/db/testing/test-database';
import { logger } from '@/lib/platform/logging/logger';
import { auditedActions, workshop } from '@/lib/processes/testing/processes';
import { ok } from '@/lib/testing/api';
import { openTasks } from '@/lib/testing/models';
import { passTime } from '@/lib/testing/time';
import { LEASE_MS, runBatches, runOneSlice } from './run-batches';

let shop: Awaited<ReturnType<typeof workshop>>;
beforeAll(async () => void (shop = await workshop()));

const create = (body: object) => ok(shop.system.post('/batches', { reason: 'A slip', ...body }));
const read = ({ id }) => ok(shop.system.get(`/batches/${id}`));
const startMany = (processId: string, count: number, variables = {}) =>
  Promise.all(Array.from({ length: count }, () => shop.start(processId, variables)));

async function finish(batch) {
  while ((await read(batch)).status === 'running') {
    await runBatches();
    passTime(LEASE_MS);
  }
  return read(batch);
}
const run = async (body: object) => finish(await create(body));

test('a dry run counts, the batch gives each cause, and a retry does those that were put right', async () => {
  const assess = (group: string) => bpmn.task(bpmn.assign({ candidateGroups: group }));
  const processId = await shop.deploy('start -> gone -> assess', { assess: assess('misspelt') });
  const [stuck, ...fine] = await startMany(processId, 3);
  for (const instance of fine) await shop.complete(instance, 'gone');
  await shop.deploy('start -> assess', { assess: assess('clerks') }, processId);
  const body = { command: 'migrate', version: 2, afresh: ['assess'], filter: { processId } };
  const counts = { status: 'finished', total: 3, done: 2, failed: 1 };

  expect(await run({ ...body, dryRun: true })).toMatchObject(counts);
  expect([(await shop.read(fine[0])).version, await auditedActions(fine[1])]).toEqual([1, []]);
  const batch = await run(body);
  expect(batch).toMatchObject({
    ...counts,
    failures: [
      { instanceId: stuck.id, code: 'invalid_migration', cause: expect.stringContaining('"gone"') },
    ],
    causes: [{ count: 1, instanceId: stuck.id }],
  });
  const [task] = await openTasks(shop.system, fine[0]);
  expect((await ok(shop.system.get(`/tasks/${task.id}`))).eligibility.candidateGroups).toEqual([
    'clerks',
  ]);

  await shop.complete(stuck, 'gone');
  await ok(shop.system.post(`/batches/${batch.id}/retry`));
  expect(await finish(batch)).toMatchObject({ done: 3, failed: 0 });
  expect(await auditedActions(fine[1])).toEqual(['instance.migrated']);
  expect((await ok(shop.system.get(`/batches?processId=${processId}`))).items).toMatchObject([
    { id: batch.id },
  ]);
});

test('a slip in the request is refused at once, with its field', async () => {
  const processId = await shop.deploy('start -> a');
  const faults = {
    'mapping.typo': {
      command: 'migrate',
      version: 1,
      mapping: { typo: 'a' },
      filter: { processId },
    },
    'mapping.a': { command: 'migrate', version: 1, mapping: { a: 'typo' }, filter: { processId } },
    afresh: { command: 'migrate', version: 1, afresh: ['typo'], filter: { processId } },
    to: { command: 'move', from: 'a', to: 'typo', filter: { processId } },
    'filter.elementId': { command: 'cancel', filter: { processId, elementId: 'typo' } },
    'filter.processId': { command: 'cancel', filter: {} },
  };
  for (const [path, body] of Object.entries(faults))
    expect(await shop.system.post('/batches', body)).toMatchObject({
      status: 400,
      body: { errors: [{ path }] },
    });
});

test('an instance that has left the step it was picked for is not cancelled', async () => {
  const processId = await shop.deploy('start -> a -> b');
  const [left, stayed] = await startMany(processId, 2);
  const batch = await create({ command: 'cancel', filter: { processId, elementId: 'a' } });
  await shop.complete(left, 'a');
  expect(await finish(batch)).toMatchObject({ done: 1, failures: [{ instanceId: left.id }] });
  expect([(await shop.read(left)).status, (await shop.read(stayed)).cancellation.reason]).toEqual([
    'active',
    'A slip',
  ]);
});

test('listed instances are suspended and resumed, and a retry that fails again says so', async () => {
  const processId = await shop.deploy('start -> a', {
    a: bpmn.task(bpmn.io({ x: 'assert(n, n > 1)' })),
  });
  const [mended, broken] = await startMany(processId, 2, { n: 1 });
  await run({ command: 'suspend', filter: { instanceIds: [broken.id] } });
  expect([(await shop.read(mended)).suspended, (await shop.read(broken)).suspended]).toEqual([
    false,
    true,
  ]);
  expect(await run({ command: 'resume', filter: { processId, suspended: true } })).toMatchObject({
    total: 1,
    done: 1,
  });
  await ok(shop.system.patch(`/instances/${mended.id}/variables`, { variables: { n: 2 } }));
  expect(await run({ command: 'retry', filter: { processId, hasIncident: true } })).toMatchObject({
    done: 1,
    failures: [{ instanceId: broken.id, cause: expect.stringContaining('failed again') }],
  });
  expect(await shop.tasksAt(mended)).toEqual(['a']);
});

const timesMoved = async (processId: string) =>
  (
    await query<{ n: number }>(
      'SELECT count(*)::int - 1 AS n FROM tasks WHERE process_id = $1 GROUP BY instance_id',
      [processId],
    )
  ).map(({ n }) => n);
const afresh = (processId: string) =>
  create({ command: 'move', from: 'a', to: 'a', filter: { processId } });

test('a stopped batch does no more, and several nodes then do each of the rest once', async () => {
  const processId = await shop.deploy('start -> a');
  await startMany(processId, 60);
  const batch = await afresh(processId);
  await runOneSlice();
  const { done } = await ok(shop.system.post(`/batches/${batch.id}/stop`));
  await runBatches();
  expect(await read(batch)).toMatchObject({ status: 'stopped', done });
  expect((await timesMoved(processId)).filter(Boolean)).toHaveLength(done);

  await ok(shop.system.post(`/batches/${batch.id}/retry`));
  await Promise.all(Array.from({ length: onPostgres ? 3 : 1 }, () => finish(batch)));
  expect(await timesMoved(processId)).toEqual(Array(60).fill(1));
});

test('an instance that breaks its slice fails alone', async () => {
  const processId = await shop.deploy('start -> a');
  const [, unreadable] = await startMany(processId, 3);
  await query(
    `UPDATE instances SET checkpoint = checkpoint::jsonb || '{"format": 99}' WHERE id = $1`,
    [unreadable.id],
  );
  const log = vi.spyOn(logger, 'error').mockImplementation(() => {});
  const batch = await finish(await afresh(processId));
  log.mockRestore();
  expect(batch).toMatchObject({
    done: 2,
    failures: [{ instanceId: unreadable.id, code: 'internal' }],
  });
  expect((await timesMoved(processId)).sort()).toEqual([0, 1, 1]);
});

test('an instance that an earlier one of its slice has moved is read again', async () => {
  const shapes = {
    shout: bpmn.throwing(bpmn.signal('moved')),
    heard: bpmn.boundary('a', bpmn.signal('moved')),
  };
  const processId = await shop.deploy('start -> a -> shout -> b; heard -> c', shapes);
  const [first, second] = [await shop.start(processId), await shop.start(processId)];
  const batch = await run({ command: 'move', from: 'a', to: 'shout', filter: { processId } });
  expect(batch).toMatchObject({ done: 1, failures: [{ instanceId: second.id }] });
  expect([await shop.tasksAt(first), await shop.tasksAt(second)]).toEqual([['b'], ['c']]);
});
