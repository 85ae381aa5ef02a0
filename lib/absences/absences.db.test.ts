import { beforeEach, expect, test } from 'vitest';
import { listAll, ok, refused } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';
import { factsOf, newTask, readTask } from '@/lib/testing/tasks';
import { setTime } from '@/lib/testing/time';
import { applyCover } from './apply-cover';

// Berlin's clocks go forward on 31 March 2030.
const week = { startsAt: '2030-03-27T00:00:00+01:00', endsAt: '2030-04-03T00:00:00+02:00' };

async function at(time: string) {
  setTime(time);
  await applyCover();
}

beforeEach(() => setTime('2030-03-28T09:00:00Z'));

const causes = async (manager, holder) =>
  (await listAll(manager, `/attention?holder=${holder.id}`)).map(({ id, troubles }) => [
    id,
    troubles[0].cause,
  ]);

test('tasks go to the substitute for the dates, and those still open come back', async () => {
  await at('2030-03-20T00:00:00Z');
  const { ann, bob, manager } = await team();
  const [kept, finished] = [
    await newTask(manager, { holder: ann.id }),
    await newTask(manager, { holder: ann.id }),
  ];
  await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  const holder = async (task) => (await readTask(manager, task)).holder;

  await at('2030-03-26T22:59:59Z');
  expect(await holder(kept)).toBe(ann.id);
  await at('2030-03-26T23:00:00Z');
  expect(await readTask(manager, kept)).toMatchObject({ holder: bob.id, coveringFor: ann.id });
  const born = await newTask(manager, { holder: ann.id });
  expect(born.holder).toBe(bob.id);
  await ok(bob.command(finished, 'complete'));

  await at('2030-04-02T21:59:59Z');
  expect(await holder(kept)).toBe(bob.id);
  await at('2030-04-02T22:00:00Z');
  expect([await holder(kept), await holder(born), await holder(finished)]).toEqual([
    ann.id,
    ann.id,
    bob.id,
  ]);
  expect((await factsOf(manager, kept)).filter(({ type }) => type === 'reassigned')).toMatchObject([
    { actor: 'system', to: bob.id, cause: 'absence' },
    { actor: 'system', to: ann.id, cause: 'absence_ended' },
  ]);
});

test("one's own absence flags what the substitute may not do, until a manager approves it", async () => {
  const { ann, bob, manager, system } = await team();
  const { task: personal } = await startLine(system, [{ id: 'sign', assignee: ann.id }]);
  const { task: fourEyes } = await startLine(system, [
    { id: 'check', assignee: ann.id, properties: { excludedUsers: bob.id } },
  ]);

  const absence = await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  expect(absence).toMatchObject({ current: true, approvedBy: null, heldTasks: 2 });
  expect(await causes(manager, ann)).toEqual([
    [personal.id, 'holder_absent'],
    [fourEyes.id, 'holder_absent'],
  ]);

  expect(await ok(manager.post(`/absences/${absence.id}/approve`))).toMatchObject({
    heldTasks: 1,
    coveredTasks: 1,
  });
  expect(await causes(manager, ann)).toEqual([[fourEyes.id, 'holder_absent']]);
  expect((await startLine(system, [{ id: 'sign', assignee: ann.id }])).task.holder).toBe(bob.id);
  await ok(bob.command(personal, 'complete'));
});

test('a manager who is the substitute grants nothing to themselves', async () => {
  const { ann, manager, system } = await team();
  const { task } = await startLine(system, [{ id: 'sign', assignee: ann.id }]);
  const absence = await ok(
    manager.post('/absences', { ...week, userId: ann.id, substitute: manager.id }),
  );
  await refused(manager.post(`/absences/${absence.id}/approve`), 'forbidden');
  expect(await causes(manager, ann)).toEqual([[task.id, 'holder_absent']]);
});

test('two people who cover for each other end at a flag', async () => {
  const { ann, bob, manager } = await team();
  const task = await newTask(manager, { holder: ann.id });
  await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  await ok(bob.post('/absences', { ...week, substitute: ann.id }));
  const { version } = await readTask(manager, task);
  await applyCover();
  expect((await readTask(manager, task)).version).toBe(version);
  expect(await causes(manager, bob)).toEqual([[task.id, 'holder_absent']]);
});

test('ending an absence early brings back what the substitute still has, and nothing else', async () => {
  const { ann, bob, outsider, manager } = await team();
  const [kept, passedOn] = [
    await newTask(manager, { holder: ann.id }),
    await newTask(manager, { holder: ann.id }),
  ];
  const absence = await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  expect(await listAll(bob, '/absences')).toMatchObject([{ id: absence.id }]);
  await ok(bob.command(passedOn, 'reassign', { userId: outsider.id }));

  await refused(bob.delete(`/absences/${absence.id}`), 'forbidden');
  await ok(ann.delete(`/absences/${absence.id}`));
  expect([
    (await readTask(manager, kept)).holder,
    (await readTask(manager, passedOn)).holder,
  ]).toEqual([ann.id, outsider.id]);
});

test('bad absences are refused, and other people cannot see them', async () => {
  const { ann, bob, outsider } = await team();
  await refused(ann.post('/absences', { ...week, userId: bob.id }), 'forbidden');
  await refused(ann.post('/absences', { ...week, substitute: ann.id }), 'invalid_request');
  await refused(ann.post('/absences', { ...week, substitute: 'ghost' }), 'unknown_user');
  await refused(
    ann.post('/absences', { startsAt: week.endsAt, endsAt: week.startsAt }),
    'invalid_request',
  );
  await ok(ann.post('/absences', week));
  await refused(ann.post('/absences', week), 'conflict');
  expect(await listAll(outsider, `/absences?userId=${ann.id}`)).toEqual([]);
  await refused(outsider.get('/absences?all=true'), 'forbidden');
});
