import { beforeEach, expect, test } from 'vitest';
import { listAll, ok, refused } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { newQueue, person, team, unique } from '@/lib/testing/people';
import { factsOf, listed, newTask, readTask } from '@/lib/testing/tasks';
import { setTime } from '@/lib/testing/time';
import { chores } from './chores';

const office = { timeZone: 'Europe/Berlin', days: [1, 2, 3, 4, 5], start: '09:00', end: '17:00' };

async function at(time: string) {
  setTime(time);
  for (const chore of chores) await chore.run();
}

// A Friday. Berlin's clocks go forward on the Sunday after it.
beforeEach(() => setTime('2030-03-29T15:00:00+01:00'));

test("Friday's task escalates on Monday, once, to a group that can then reassign it", async () => {
  const { bob, group, manager, system } = await team();
  const leads = unique('leads');
  const lead = await person({ groups: [leads] });
  await ok(system.put('/calendar', office));
  const { task } = await startLine(system, [
    {
      id: 'review',
      candidateGroups: group,
      properties: { escalateAfter: 'PT4H', escalateTo: leads },
    },
  ]);

  await at('2030-04-01T10:59:59+02:00');
  await refused(lead.command(task, 'reassign', { userId: bob.id }), 'forbidden');
  await at('2030-04-01T11:00:00+02:00');
  await at('2030-04-08T11:00:00+02:00');

  expect(await readTask(lead, task)).toMatchObject({
    priority: 75,
    escalatedAt: '2030-04-01T09:00:00.000Z',
  });
  expect(await readTask(lead, task)).not.toHaveProperty('data');
  expect((await factsOf(manager, task)).filter(({ type }) => type === 'escalated')).toHaveLength(1);
  expect(await listed(lead, 'view=escalated')).toEqual([task.id]);
  expect(await listAll(manager, '/attention?kind=escalated')).toMatchObject([{ id: task.id }]);
  await ok(lead.command(task, 'reassign', { userId: bob.id }));
});

test('a holiday does not count, and without a calendar all time does', async () => {
  const { manager, system } = await team();
  const start = async () =>
    (await startLine(system, [{ id: 'review', properties: { escalateAfter: 'PT4H' } }])).task;
  await ok(system.put('/calendar', { ...office, holidays: ['2030-04-01'] }));
  const inOffice = await start();
  await ok(system.delete('/calendar'));
  const roundTheClock = await start();

  await at('2030-04-02T10:59:00+02:00');
  expect(await listed(manager, 'view=escalated')).toEqual([roundTheClock.id]);
  await at('2030-04-02T11:00:00+02:00');
  expect(await listed(manager, 'view=escalated')).toContain(inOffice.id);
});

test('a due date from the model makes the task overdue at its moment', async () => {
  const { manager, system } = await team();
  const { task, processId } = await startLine(system, [
    { id: 'review', dueDate: '=now() + duration("PT1H")' },
  ]);
  const overdue = () => listAll(manager, `/attention?processId=${processId}`);
  expect([task.dueAt, await overdue()]).toEqual(['2030-03-29T15:00:00.000Z', []]);
  await at('2030-03-29T15:00:01Z');
  expect(await overdue()).toMatchObject([{ troubles: [{ cause: 'overdue' }] }]);
});

test('a queue takes back a task that was left untouched, in its old place', async () => {
  const { ann, group, manager } = await team();
  const queue = await newQueue(manager, { groups: [group], returnAfterMinutes: 60 });
  const tasks = await Promise.all(
    Array.from({ length: 5 }, () => newTask(manager, { queue, holder: ann.id })),
  );
  const [left, opened, snoozed, drafted, discussed] = tasks;
  await ok(ann.patch(`/tasks/${snoozed.id}`, { followUpAt: '2030-03-29T18:00:00Z' }));
  await at('2030-03-29T14:30:00Z');
  await readTask(ann, opened);
  await ok(ann.put(`/tasks/${drafted.id}/draft`, { values: { note: 'Half way' } }));
  await ok(ann.post(`/tasks/${discussed.id}/comments`, { text: 'On it' }));

  await at('2030-03-29T15:00:00Z');
  expect(await listAll(ann, '/tasks?view=queued')).toMatchObject([
    { id: left.id, queuedAt: left.queuedAt },
  ]);
  expect((await factsOf(manager, left)).at(-1)).toMatchObject({
    type: 'released',
    from: ann.id,
    cause: 'untouched',
  });
  await at('2030-03-29T18:59:00Z');
  expect(await listed(ann, 'view=mine')).toEqual([snoozed.id]);
});

test('a calendar that could never count anything is refused', async () => {
  const { system } = await team();
  for (const fault of [
    { days: [] },
    { timeZone: 'Mars/Olympus' },
    { end: '09:00' },
    { holidays: ['25.12.2030'] },
  ]) {
    await refused(system.put('/calendar', { ...office, ...fault }), 'invalid_request');
  }
});
