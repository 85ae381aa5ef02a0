import { beforeEach, expect, test } from 'vitest';
import { db } from '@/lib/platform/db/client';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { DAY, HOUR, insertRows } from '@/lib/oversight/tallies/testing/history';
import { listAll, ok, refused } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { newQueue, team } from '@/lib/testing/people';
import { listed, newTask } from '@/lib/testing/tasks';
import { setTime } from '@/lib/testing/time';

const START = Date.parse('2030-03-29T12:00:00Z');
const at = (hours: number) => new Date(START + hours * HOUR).toISOString();
const goTo = (hours: number) => setTime(at(hours));

beforeEach(async () => {
  await resetDatabase();
  setTime(START);
});

/** One task an hour: Ann's (due at 5), Bob's, one in a queue, one of a process, one unrouted. */
async function fiveTasks() {
  const people = await team();
  const { ann, bob, manager, system, group } = people;
  const queue = await newQueue(manager, { name: 'Front desk', groups: [group] });
  const anns = await newTask(manager, { holder: ann.id, queue, dueAt: at(5) });
  goTo(1);
  await newTask(manager, { holder: bob.id });
  goTo(2);
  await newTask(manager, { queue, dueAt: at(3) });
  goTo(3);
  const { processId } = await startLine(system, [{ id: 'a', candidateGroups: `${group},other` }]);
  goTo(4);
  await newTask(manager);
  return { ...people, queue, processId, anns };
}

const figures = ({ open, unheld, overdue, stranded, oldestAt }) => [
  [open, unheld, overdue, stranded],
  oldestAt,
];
const table = ({ items }) => items.map((row) => [row.name, ...figures(row)]);

test('counts open, unheld, overdue and stranded work by person, group, queue and process', async () => {
  const { ann, bob, manager, system, group, processId } = await fiveTasks();
  await db().user.update({ where: { id: bob.id }, data: { active: false } });

  const { total, by } = await ok(manager.get('/overview'));
  expect(figures(total)).toEqual([[5, 3, 1, 2], at(0)]);
  expect(table(by.person)).toEqual([
    [ann.id, [1, 0, 0, 0], at(0)],
    [bob.id, [1, 0, 0, 1], at(1)],
  ]);
  expect(table(by.group)).toEqual([
    [group, [1, 1, 0, 0], at(3)],
    ['other', [1, 1, 0, 0], at(3)],
  ]);
  expect(table(by.queue)).toEqual([['Front desk', [2, 1, 1, 0], at(0)]]);
  expect(table(by.process)).toEqual([[processId, [1, 1, 0, 0], at(3)]]);

  const worst = await ok(system.get('/overview?sort=stranded&limit=1'));
  expect(worst.by.person).toMatchObject({ count: 2, items: [{ id: bob.id }] });
  await refused(ann.get('/overview'), 'forbidden');
});

test('each figure is the length of the list that it stands for', async () => {
  const { manager } = await fiveTasks();
  const { by } = await ok(manager.get('/overview'));
  const filters = { person: 'holder', group: 'group', queue: 'queue', process: 'processId' };
  for (const [dimension, filter] of Object.entries(filters)) {
    for (const row of by[dimension].items) {
      const open = `view=all&status=open&${filter}=${row.id}`;
      expect(await listed(manager, open)).toHaveLength(row.open);
      expect(await listed(manager, `${open}&held=false`)).toHaveLength(row.unheld);
      expect(await listed(manager, `${open}&overdue=true`)).toHaveLength(row.overdue);
      const stranded = `/attention?kind=stranded&${filter}=${row.id}`;
      expect(await listAll(manager, stranded)).toHaveLength(row.stranded);
    }
  }
});

test('follows the clock, a completion, a reopening and a deletion', async () => {
  const { ann, manager, anns } = await fiveTasks();
  const read = async () => {
    const { total, flow } = await ok(manager.get('/overview?days=1'));
    return [total.open, total.overdue, total.oldestAt, flow[0].arrived, flow[0].completed];
  };
  expect(await read()).toEqual([5, 1, at(0), 5, 0]);
  goTo(6);
  expect(await read()).toEqual([5, 2, at(0), 5, 0]);
  await ok(ann.command(anns, 'complete'));
  expect(await read()).toEqual([4, 1, at(1), 5, 1]);
  await ok(manager.command(anns, 'reopen'));
  expect(await read()).toEqual([5, 2, at(0), 5, 0]);
  await db().task.deleteMany();
  expect(await read()).toEqual([0, 0, null, 0, 0]);
});

test("days are the caller's own, also when the clocks change", async () => {
  const { manager } = await team();
  const created = ['2030-03-30T22:59:59Z', '2030-03-30T23:00:00Z', '2030-03-31T22:00:00Z'];
  await insertRows(created.map((createdAt) => ({ createdAt })));
  setTime(START + 3 * DAY);
  const days = async (zone: string) => {
    const { flow } = await ok(manager.get(`/overview?days=3&timeZone=${zone}`));
    return flow.map(({ from, arrived }) => [from.slice(5, 16), arrived]);
  };
  expect(await days('Europe/Berlin')).toEqual([
    ['03-29T23:00', 1],
    ['03-30T23:00', 1],
    ['03-31T22:00', 1],
  ]);
  expect(await days('Asia/Kathmandu')).toEqual([
    ['03-29T18:15', 0],
    ['03-30T18:15', 2],
    ['03-31T18:15', 1],
  ]);
  await refused(manager.get('/overview?timeZone=Mars'), 'invalid_request');
});
