import { expect, test } from 'vitest';
import {
  after,
  boundary,
  catching,
  every,
  start,
  sub,
  times,
} from '@/engine/runtime/testing/shapes';
import { query } from '@/lib/platform/db/query';
import { reopenDatabase } from '@/lib/platform/db/testing/test-database';
import { HOUR, leftBehind, workshop, unfold } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { passTime } from '@/lib/testing/time';
import { LEASE_MS } from './work-off-queue';

const app = await workshop();
const { system, ann } = app;
const onSeveralNodes = (chore: () => Promise<void>) => Promise.all([chore(), chore(), chore()]);

test('O8 a timer keeps its deadline across a restart, and withdraws a held task', async () => {
  passTime(0);
  const { instance, task: held } = await startLine(system, [
    { id: 'a', assignee: ann.id, timeout: 'PT1H' },
  ]);
  await reopenDatabase();
  passTime(HOUR - 1);
  await unfold();
  expect(await app.tasksAt(instance)).toEqual(['a']);
  passTime(1);
  await unfold();
  await refused(ann.command(held, 'complete'), 'task_closed');
  expect([(await app.read(instance)).endEvents, await leftBehind(instance)]).toEqual([
    ['a_expired'],
    [],
  ]);
});

test('of a timer and a completion that race, exactly one takes effect', async () => {
  const processId = await app.deploy('start -> a -> done; late -> expired', {
    late: boundary('a', after('PT1H')),
  });
  for (let round = 0; round < 12; round++) {
    const instance = await app.start(processId);
    const [open] = await openTasks(system, instance);
    passTime(HOUR);
    // Giving the completion a growing head start makes the two meet at different points.
    const fireLater = async () => {
      for (let turn = 0; turn < round; turn++) await query('SELECT');
      await unfold();
    };
    const [answer] = await Promise.all([
      ann.command(open, 'complete', { claim: true }),
      fireLater(),
    ]);
    expect([answer.body.code, await app.tasksAt(instance)]).toEqual(
      answer.status === 200 ? [undefined, ['done']] : ['task_closed', ['expired']],
    );
  }
});

test('a missed cycle fires once, on however many nodes', async () => {
  const instance = await app.run('start -> a; tick -> b', {
    tick: boundary('a', every('R/PT1H'), false),
  });
  passTime(5.5 * HOUR);
  await onSeveralNodes(unfold);
  expect(await app.tasksAt(instance)).toEqual(['a', 'b']);
  passTime(HOUR);
  await onSeveralNodes(unfold);
  expect(await app.tasksAt(instance)).toEqual(['a', 'b', 'b']);
  await ok(system.post(`/instances/${instance.id}/cancel`));
});

test('a timer that fails holds up no other, and is tried again', async () => {
  const processId = await app.deploy('start -> s', {
    s: sub('start1 -> wait', { wait: catching(after('PT1H')) }, times('=n')),
  });
  const [bad, good] = [await app.start(processId, { n: 1 }), await app.start(processId, { n: 60 })];
  const setFormat = (format: number) =>
    query(
      "UPDATE instances SET checkpoint = jsonb_set(checkpoint::jsonb, '{format}', $2)::json WHERE id = $1",
      [bad.id, format],
    );
  await setFormat(99);
  passTime(HOUR);
  await unfold();
  await setFormat(1);
  expect([(await app.read(bad)).status, (await app.read(good)).status]).toEqual([
    'active',
    'completed',
  ]);
  passTime(LEASE_MS);
  await unfold();
  expect((await app.read(bad)).status).toBe('completed');
});

test('a timer start event starts one instance a round, until its cycle ends', async () => {
  const processId = await app.deploy('tick -> a', { tick: start(every('R2/PT1H')) });
  const counts: number[] = [];
  for (const hours of [0.5, 0.6, 1, 1]) {
    passTime(hours * HOUR);
    await onSeveralNodes(unfold);
    counts.push((await listAll(system, `/instances?processId=${processId}`)).length);
  }
  expect(counts).toEqual([0, 1, 2, 2]);
});
