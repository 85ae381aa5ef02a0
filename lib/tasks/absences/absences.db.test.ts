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

test('a task that only absent people can take needs attention until one is back', async () => {
  const { ann, bob, group, manager, system } = await team();
  const [{ task: shared }, { task: notBobs }] = [
    await startLine(system, [{ id: 'a', candidateGroups: group }]),
    await startLine(system, [
      { id: 'a', candidateGroups: group, properties: { excludedUsers: bob.id } },
    ]),
  ];
  const flagged = async () =>
    (await listAll(manager, `/attention?group=${group}`)).map(({ id, troubles }) => [
      id,
      troubles[0].cause,
    ]);

  await ok(ann.post('/absences', week));
  expect(await flagged()).toEqual([[notBobs.id, 'everybody_absent']]);
  expect((await ok(bob.post('/absences/preview', week))).unheldStranded).toBe(1);
  await ok(bob.post('/absences', week));
  expect(await flagged()).toEqual([shared, notBobs].map(({ id }) => [id, 'everybody_absent']));
  await at(week.endsAt);
  expect(await flagged()).toEqual([]);
});

test('tasks with a substitute who is away or deactivated do not count as covered', async () => {
  const { ann, bob, manager, system } = await team();
  await newTask(manager, { holder: ann.id });
  await ok(ann.post('/absences', { ...week, substitute: bob.id }));
  const state = async () => {
    const [absence] = await listAll(manager, `/absences?userId=${ann.id}`);
    return [absence.substituteIs, absence.coveredTasks, absence.strandedTasks];
  };
  expect(await state()).toEqual([null, 1, 0]);
  await ok(bob.post('/absences', { ...week, startsAt: '2030-04-01T00:00:00Z' }));
  expect(await state()).toEqual(['away_later', 1, 0]);
  await at('2030-04-01T00:00:00Z');
  expect(await state()).toEqual(['away', 0, 1]);
  await ok(system.post(`/users/${bob.id}/offboarding`, {}));
  expect((await state())[0]).toBe('deactivated');
});

test('an absence that has ended blocks nothing, and can be listed and removed', async () => {
  const { ann } = await team();
  const { id } = await ok(ann.post('/absences', { ...week, endsAt: '2030-03-28T10:00:00Z' }));
  await at('2030-03-28T11:00:00Z');
  await ok(ann.post('/absences', week));
  expect(await listAll(ann, '/absences?ended=true')).toMatchObject([{ id, current: false }]);
  await ok(ann.delete(`/absences/${id}`));
  expect(await listAll(ann, '/absences?ended=true')).toEqual([]);
});

test('an edit moves the tasks as previewed, and keeps an approval only if it shortens', async () => {
  const { ann, bob, outsider, manager, system } = await team();
  const errand = await newTask(manager, { holder: ann.id });
  await startLine(system, [{ id: 'sign', assignee: ann.id }]);
  const body = { ...week, userId: ann.id, substitute: bob.id };
  const { id } = await ok(manager.post('/absences', body));
  const edit = (fields, who = ann) => who.put(`/absences/${id}`, { ...body, ...fields });

  await refused(edit({}, bob), 'forbidden');
  await refused(edit({ userId: bob.id }, manager), 'invalid_request');
  expect((await ok(edit({ endsAt: '2030-03-30T00:00:00Z' }))).approvedBy).toBe(manager.id);
  expect((await ok(edit({}))).approvedBy).toBeNull();

  const changed = { substitute: outsider.id };
  const { destinations } = await ok(ann.post('/absences/preview', { ...body, ...changed, id }));
  expect(destinations.map(({ words }) => words.split(',')[0]).sort()).toEqual([
    `still with ${bob.id}`,
    `to ${outsider.id}`,
  ]);
  await ok(edit(changed));
  await refused(manager.post(`/absences/${id}/approve`, { substitute: bob.id }), 'conflict');
  expect((await readTask(manager, errand)).holder).toBe(outsider.id);
});
