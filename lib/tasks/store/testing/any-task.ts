import fc from 'fast-check';
import { MANAGERS_GROUP } from '@/engine/base/actor';
import { bornInProcess, heldBy, THEN } from '@/engine/tasks/testing/given';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { ok } from '@/lib/testing/api';
import { person } from '@/lib/testing/people';
import { db } from '@/lib/platform/db/client';

// "a" is both a user and a group, so that mixing the two up shows.
export const USERS = ['a', 'u1', 'u2', 'u3', 'u4', 'u5'];
export const GROUPS = ['a', 'g1', 'g2', MANAGERS_GROUP];
const slot = (ids: string[]) => fc.option(fc.subarray(ids, { maxLength: 3 }), { freq: 2 });
export const maybe = <T>(...values: T[]) => fc.option(fc.constantFrom(...values), { freq: 2 });
const TIMES = [THEN, '2030-04-01T00:00:00.000Z', '2030-05-01T00:00:00.000Z'];

export const anyTask = fc
  .record({
    slots: fc.record({
      assignee: fc.oneof(fc.constant(null), slot(USERS)),
      candidateUsers: slot(USERS),
      candidateGroups: slot(GROUPS),
      candidates: slot([...USERS, 'g1']),
      excludedUsers: slot(USERS),
      failed: fc.constantFrom([], [], [], [], ['excludedUsers']),
    }),
    holder: fc.oneof(fc.constant(null), maybe(...USERS)),
    granted: fc.boolean(),
    role: maybe(...GROUPS),
    queue: maybe('q1', 'q2', 'all', 'missing'),
    instanceId: fc.constantFrom('1', '1', null),
    processId: fc.constantFrom('p1', 'p2', 'p3'),
    callingProcesses: fc.constantFrom([], [], ['p1'], ['p2', 'p3']),
    locked: fc.constantFrom(false, false, false, true),
    priority: fc.constantFrom(-(2 ** 31), 50, 50, 2 ** 31 - 1),
    dueAt: maybe(...TIMES),
    createdAt: fc.constantFrom(...TIMES),
  })
  .map(({ slots, holder, granted, ...fields }) => {
    const birth = bornInProcess(fields.instanceId ? slots : {});
    const holding = holder &&
      !birth.task.eligibility.excludedUsers?.includes(holder) && { ...heldBy(holder), granted };
    return {
      ...birth,
      searchText: 'needle',
      task: {
        ...birth.task,
        ...fields,
        ...(!fields.instanceId && { processId: null }),
        ...holding,
        queuedAt: fields.queue && TIMES[1],
      },
    };
  });

/** Empties the database, and adds the people and queues that `anyTask` names. */
export async function anyDirectory(seed: number) {
  await resetDatabase();
  const memberships = fc.sample(fc.subarray(GROUPS.slice(0, 3)), { seed, numRuns: USERS.length });
  const people = await Promise.all(
    USERS.map((id, i) => person({ id, groups: memberships[i], access: i ? 'worker' : 'manager' })),
  );
  await ok(people[0].put('/queues/q1', { users: ['u1', 'u2'] }));
  await ok(people[0].put('/queues/q2', { groups: ['g1', MANAGERS_GROUP] }));
  await ok(people[0].put('/queues/all', { everyone: true }));
  await db().team.createMany({
    data: [
      { id: 't1', name: 'One', leadUsers: ['u1', 'u4'], processes: ['p1'], queues: ['q1'] },
      { id: 't2', name: 'Two', leadGroups: ['g2'], processes: ['p2'], groups: ['g1'] },
    ],
  });
  return people;
}
