import { beforeEach, expect, test } from 'vitest';
import { listAll, ok, refused } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { newQueue, person, team } from '@/lib/testing/people';
import { newTask, readTask } from '@/lib/testing/tasks';
import { setTime } from '@/lib/testing/time';

beforeEach(() => setTime('2030-03-28T09:00:00Z'));
const week = { startsAt: '2030-03-27T00:00:00Z', endsAt: '2030-04-03T00:00:00Z' };

/** Previews a command and then runs it. The two must agree, and so must the attention list. */
async function run(who, tasks, command, manager = who) {
  const body = { taskIds: tasks.map(({ id }) => id), ...command };
  const preview = await ok(who.post('/tasks/bulk', { ...body, dryRun: true }));
  const { results } = await ok(who.post('/tasks/bulk', body));
  expect(results).toEqual(preview.results);
  const stranded = (await listAll(manager, '/attention?kind=stranded')).map(({ id }) => id);
  for (const { taskId, destination } of results.filter((result) => result.ok))
    expect(stranded.includes(taskId)).toBe(destination.kind === 'stranded');
  return results;
}
const gist = (results) =>
  results.map(({ code, changed, destination }) => code ?? [changed, destination.words]);

test('a release says which tasks it strands, and which it did not change', async () => {
  const { ann, group, manager } = await team();
  const queue = await newQueue(manager, { name: 'Front desk', groups: [group] });
  const tasks = [
    await newTask(manager, { holder: ann.id }),
    await newTask(manager, { holder: ann.id, queue }),
    await newTask(manager, { role: group }),
  ];
  expect(gist(await run(manager, tasks, { command: 'reassign', userId: null }))).toEqual([
    [true, 'stranded. It has not been offered to anybody.'],
    [true, 'to the queue Front desk'],
    [false, `to the role ${group}`],
  ]);
});

test('a move to a queue or role is judged as a whole, and is all or nothing', async () => {
  const { ann, outsider, group, manager, system } = await team();
  const queue = await newQueue(manager, { name: 'Others', users: [outsider.id] });
  const { task } = await startLine(system, [{ id: 'check', candidateGroups: group }]);
  await ok(ann.command(task, 'claim'));
  expect(gist(await run(manager, [task], { command: 'route', queue: 'no', role: group }))).toEqual([
    'unknown_queue',
  ]);
  expect(gist(await run(ann, [task], { command: 'route' }, manager))).toEqual(['forbidden']);
  expect(gist(await run(manager, [task], { command: 'route', queue, role: group }))).toEqual([
    [true, 'stranded. Nobody in the queue Others can take it.'],
  ]);
  await refused(outsider.get(`/tasks/${task.id}/destination`), 'not_eligible');
});

test('a task given to somebody away is with the substitute when the answer comes', async () => {
  const { ann, bob, manager } = await team();
  await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  const task = await newTask(manager, { holder: bob.id });
  expect(gist(await run(manager, [task], { command: 'reassign', userId: ann.id }))).toEqual([
    [true, `back to ${bob.id}, who stands in while ${ann.id} is away`],
  ]);
  expect((await readTask(manager, task)).holder).toBe(bob.id);
});

test('a spread passes over somebody away, and a second one moves nothing', async () => {
  const { ann, bob, outsider, manager } = await team();
  const cy = await person();
  await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  const tasks = [];
  for (let n = 0; n < 5; n++) tasks.push(await newTask(manager, { holder: bob.id }));
  const spread = { command: 'spread', userIds: [ann.id, cy.id, outsider.id] };

  const dealt = (await run(manager, tasks, spread)).map(({ userId }) => userId);
  expect(dealt).toEqual([outsider.id, cy.id, outsider.id, cy.id, outsider.id]);
  expect((await run(manager, tasks, spread)).filter(({ changed }) => changed)).toEqual([]);
});

test('a task that has changed since it was seen is not moved', async () => {
  const { ann, bob, group, manager } = await team();
  const tasks = [await newTask(manager, { role: group }), await newTask(manager, { role: group })];
  const versions = Object.fromEntries(tasks.map(({ id, version }) => [id, version]));
  await ok(ann.command(tasks[0], 'claim'));
  const results = await run(manager, tasks, { command: 'spread', userIds: [bob.id], versions });
  expect(gist(results)).toEqual(['stale_version', [true, `to ${bob.id}`]]);
});
