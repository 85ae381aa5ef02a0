import { expect, test } from 'vitest';
import { clock } from '@/lib/platform/basics/clock';
import { listAll, ok, refused } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { newQueue, person, team, unique } from '@/lib/testing/people';
import { factsOf, listed, newTask, readTask } from '@/lib/testing/tasks';
import { passTime, setTime } from '@/lib/testing/time';

const HOUR = 3_600_000;
const skipAhead = (ms: number) => passTime(ms);

test('R1 a holder and a role together name the field and write nothing', async () => {
  const { ann, manager, group } = await team();
  const problem = await refused(
    manager.post('/tasks', { name: 'Both', holder: ann.id, role: group }),
    'invalid_request',
  );
  expect(problem.errors).toMatchObject([{ path: 'role' }]);
  expect(await listed(manager, 'view=created')).toEqual([]);
});

test("a model's queue offers nothing until it exists", async () => {
  const { ann, manager, system, group } = await team();
  const queue = unique('later');
  const { task } = await startLine(system, [
    { id: 'review', candidateGroups: group, properties: { queue: queue.toUpperCase() } },
  ]);
  await refused(ann.command(task, 'claim'), 'not_eligible');
  await ok(manager.put(`/queues/${queue}`, { groups: [group] }));
  expect(await listed(ann, 'view=queued')).toEqual([task.id]);
});

test('saving a queue keeps what is left out, and workers see only its name', async () => {
  const { ann, manager, group } = await team();
  const id = await newQueue(manager, { groups: [group.toUpperCase(), group] });
  expect(await ok(manager.put(`/queues/${id}`, { name: '100% desk' }))).toMatchObject({
    groups: [group],
    active: true,
  });
  await refused(manager.post('/queues', { id }), 'invalid_request');
  expect(await listAll(ann, '/queues?q=%25')).toEqual([{ id, name: '100% desk', active: true }]);
});

test('R10 Next passes over snoozed tasks, and for an hour over what the caller released', async () => {
  const { ann, bob, manager, group } = await team();
  const snoozed = await newTask(manager, { role: group, priority: 99 });
  await ok(
    manager.patch(`/tasks/${snoozed.id}`, {
      followUpAt: new Date(clock.ms() + 5 * HOUR).toISOString(),
    }),
  );
  const task = await newTask(manager, { role: group });

  for (const who of [ann, bob]) {
    expect((await ok(who.post('/tasks/next'))).id).toBe(task.id);
    await ok(who.command(task, 'release'));
    expect((await who.post('/tasks/next')).status).toBe(204);
  }
  skipAhead(HOUR + 1000);
  expect((await ok(ann.post('/tasks/next'))).id).toBe(task.id);
});

test('R10 a crowd calling Next shares out every task', async () => {
  const { manager, group } = await team();
  for (let i = 0; i < 25; i++) await newTask(manager, { role: group });
  const crowd = await Promise.all(Array.from({ length: 30 }, () => person({ groups: [group] })));
  const answers = await Promise.all(crowd.map((who) => who.post('/tasks/next')));
  expect(
    new Set(answers.filter(({ status }) => status === 200).map(({ body }) => body.id)).size,
  ).toBe(25);
  expect(answers.filter(({ status }) => status === 204)).toHaveLength(5);
});

test('a snoozed task comes back at its moment, across a daylight-saving change', async () => {
  setTime('2030-03-30T12:00:00+01:00');
  const { ann, manager } = await team();
  const task = await newTask(manager, { holder: ann.id });
  await ok(ann.patch(`/tasks/${task.id}`, { followUpAt: '2030-03-31T09:00:00+02:00' }));
  const views = async () => [await listed(ann, 'view=mine'), await listed(ann, 'view=snoozed')];

  setTime('2030-03-31T06:59:59Z');
  expect(await views()).toEqual([[], [task.id]]);
  expect(await ok(ann.get('/tasks/counts'))).toMatchObject({
    mine: 0,
    snoozed: 1,
    nextWakeAt: '2030-03-31T07:00:00.000Z',
  });
  setTime('2030-03-31T07:00:00Z');
  expect(await views()).toEqual([[task.id], []]);
});

test('a hand-over keeps its note in the history', async () => {
  const { ann, bob, manager } = await team();
  const task = await newTask(manager, { holder: ann.id });
  await ok(ann.command(task, 'reassign', { userId: bob.id, note: 'You know them best' }));
  expect((await factsOf(bob, task)).at(-1)).toMatchObject({
    actor: ann.id,
    toName: bob.id,
    reason: 'You know them best',
  });
});

test('the picker lists eligible people with their load, and others only for an override', async () => {
  const { ann, bob, outsider, manager, system, group } = await team();
  const { task } = await startLine(system, [
    { id: 'review', candidateGroups: group, properties: { excludedUsers: bob.id } },
  ]);
  await ok(ann.command(task, 'claim'));

  expect(await listAll(ann, `/tasks/${task.id}/nominees`)).toMatchObject([
    { id: ann.id, eligible: true, openTasks: 1 },
  ]);
  const everybody = await listAll(manager, `/tasks/${task.id}/nominees?all=true&limit=7`);
  expect(everybody[0].id).toBe(ann.id);
  expect(everybody.filter(({ id }) => [bob.id, outsider.id].includes(id))).toMatchObject([
    { id: outsider.id, eligible: false },
  ]);
  await refused(ann.get(`/tasks/${task.id}/nominees?all=true`), 'forbidden');
  await refused(outsider.get(`/tasks/${task.id}/nominees`), 'forbidden');
});

test('only those who can reassign may ask why about somebody else', async () => {
  const { ann, bob, manager, group } = await team();
  const task = await newTask(manager, { role: group });
  expect(await ok(manager.get(`/tasks/${task.id}/why?userId=${bob.id}`))).toMatchObject({
    can: true,
  });
  expect(await ok(ann.get(`/tasks/${task.id}/why`))).toMatchObject({ userId: ann.id, can: true });
  await refused(ann.get(`/tasks/${task.id}/why?userId=${bob.id}`), 'forbidden');
});

test('a bulk preview gives the results of the real thing, and changes nothing', async () => {
  const { ann, bob, manager, system } = await team();
  const free = await newTask(manager, { holder: ann.id });
  const { task: personal } = await startLine(system, [{ id: 'review', assignee: ann.id }]);
  const body = { command: 'reassign', userId: bob.id, taskIds: [personal.id, '999999', free.id] };

  const preview = await ok(manager.post('/tasks/bulk', { ...body, dryRun: true }));
  expect(preview.results.map(({ code }) => code)).toEqual([
    'nominee_not_eligible',
    'not_found',
    null,
  ]);
  expect((await readTask(manager, free)).holder).toBe(ann.id);
  expect(await ok(manager.post('/tasks/bulk', body))).toEqual(preview);
  expect((await readTask(manager, free)).holder).toBe(bob.id);
});

test('spreading deals tasks evenly among the eligible, the least loaded first', async () => {
  const { ann, bob, outsider, manager, system, group } = await team();
  await newTask(manager, { holder: ann.id });
  const taskIds = [];
  for (let i = 0; i < 5; i++)
    taskIds.push((await startLine(system, [{ id: 'review', candidateGroups: group }])).task.id);

  const { results } = await ok(
    manager.post('/tasks/bulk', {
      command: 'spread',
      taskIds,
      userIds: [ann.id, bob.id, outsider.id],
    }),
  );
  expect(results.map(({ userId }) => userId)).toEqual([bob.id, ann.id, bob.id, ann.id, bob.id]);
  await ok(manager.post('/tasks/bulk', { command: 'prioritise', taskIds, priority: 80 }));
  expect((await listAll(bob, '/tasks')).map(({ priority }) => priority)).toEqual([80, 80, 80]);
});

test('a refused nominee is explained with names, alone and in bulk', async () => {
  const { group, outsider, manager, system } = await team();
  await ok(system.put(`/groups/${group}`, { name: 'Accounts payable' }));
  const { task } = await startLine(system, [{ id: 'a', candidateGroups: group }]);
  const userId = outsider.id;
  const alone = await manager.command(task, 'reassign', { userId });
  const bulk = await manager.post('/tasks/bulk', {
    command: 'reassign',
    taskIds: [task.id],
    userId,
  });
  for (const { detail } of [alone.body, bulk.body.results[0]])
    expect(detail).toContain('offers it to Accounts payable,');
});
