import { expect, test } from 'vitest';
import { bornInProcess, heldBy } from '@/engine/tasks/testing/given';
import { reopenDatabase } from '@/lib/platform/db/testing/test-database';
import { insertTasks } from '@/lib/tasks/store/insert-tasks';
import { listAll, ok, refused } from '@/lib/testing/api';
import { person, team } from '@/lib/testing/people';
import { factsOf, listed } from '@/lib/testing/tasks';
import { chores } from './advance-offboarding';

function give(holder: string, count: number, slots: object, fields = {}) {
  const birth = bornInProcess(slots);
  return insertTasks(
    Array(count).fill({ ...birth, task: { ...birth.task, ...heldBy(holder), ...fields } }),
  );
}

test('everything moves in one step that survives a restart, and what cannot is listed', async () => {
  const { ann, bob, group, system } = await team();
  const path = `/users/${ann.id}/offboarding`;
  const [first] = await give(ann.id, 450, { candidateGroups: [group] });
  const [personal] = await give(ann.id, 1, { assignee: [ann.id] });
  const [locked] = await give(ann.id, 1, {}, { locked: true });
  expect(await ok(system.get(path))).toEqual({ heldTasks: 452, latest: null });

  expect((await ok(system.post(path, { successor: bob.id }))).latest).toMatchObject({
    total: 452,
    moved: 200,
    finishedAt: null,
  });
  await refused(ann.get('/me'), 'unauthenticated');
  await refused(system.post(path), 'conflict');
  await reopenDatabase();
  await Promise.all([chores[0].run(), chores[0].run()]);

  expect(await ok(system.get(path))).toMatchObject({
    heldTasks: 2,
    latest: { moved: 450, failed: 2, finishedAt: expect.any(String) },
  });
  expect(await listed(bob, 'limit=200')).toHaveLength(450);
  expect((await factsOf(system, first)).at(-1)).toMatchObject({
    actor: system.id,
    from: ann.id,
    cause: 'offboarding',
  });
  expect(await listAll(system, `${path}/failures`)).toMatchObject([
    { taskId: personal.id, code: 'nominee_not_eligible' },
    { taskId: locked.id, code: 'task_locked' },
  ]);
  expect(
    (await listAll(system, `/attention?holder=${ann.id}`)).map(({ troubles }) => troubles[0].cause),
  ).toEqual(['holder_inactive', 'holder_inactive']);
});

test('an override grants the rest, and what an exclusion keeps back can be released', async () => {
  const { ann, bob, system } = await team();
  await give(ann.id, 1, { assignee: [ann.id] });
  await give(ann.id, 1, { excludedUsers: [bob.id] });
  const plan = { successor: bob.id, override: { reason: 'Takes over' }, releaseRest: true };
  expect(await ok(system.post(`/users/${ann.id}/offboarding`, plan))).toMatchObject({
    heldTasks: 0,
    latest: { moved: 1, released: 1, failed: 0 },
  });
});

test('a bad plan deactivates nobody', async () => {
  const { ann } = await team();
  const admin = await person({ access: 'admin' });
  await refused(admin.post(`/users/${ann.id}/offboarding`, { successor: 'ghost' }), 'unknown_user');
  await refused(
    admin.post(`/users/${ann.id}/offboarding`, {
      successor: admin.id,
      override: { reason: 'Mine' },
    }),
    'forbidden',
  );
  expect((await admin.post(`/users/${admin.id}/offboarding`)).status).toBeGreaterThanOrEqual(400);
  await Promise.all([ok(ann.get('/me')), ok(admin.get('/me'))]);
});

test('the preview and the result say where the tasks end up, stranded ones included', async () => {
  const { ann, group, system } = await team();
  const path = `/users/${ann.id}/offboarding`;
  await give(ann.id, 250, { candidateGroups: [group] });
  await give(ann.id, 2, { assignee: [ann.id] });
  await insertTasks([bornInProcess({ candidateUsers: [ann.id] })]);
  const destinations = [
    { kind: 'stranded', words: 'stranded. No active person is eligible for it.', count: 2 },
    { kind: 'offered', words: 'to everybody who is eligible', count: 250 },
  ];
  expect(await ok(system.post(`${path}/preview`))).toEqual({
    destinations,
    isPartial: false,
    unheldStranded: 1,
  });
  await ok(ann.get('/me'));

  await ok(system.post(path));
  await chores[0].run();
  expect((await ok(system.get(path))).latest).toMatchObject({ released: 252, destinations });
});
