// Who is in the data sets. Groups and queues are numbered, so that SQL can work out their members.
import { range } from 'es-toolkit';
import { createSystemService } from '@/lib/people/sign-in/prepare-auth';
import { db } from '@/lib/platform/db/client';
import { at } from '../support/fixtures';

export const PEOPLE = 5000;
export const GROUPS = 500;
export const QUEUES = 50;
/** The last two groups get the same few tasks in every data set. */
export const RARE_GROUPS = [GROUPS - 1, GROUPS];
/** The outsider's group. It is one of ten that work queue 0. */
export const OUTSIDER_GROUP = QUEUES;

/** The three kinds of person whose inboxes are measured, with their groups. */
export const WORKERS = {
  rare: RARE_GROUPS,
  // The ten largest are among them, and they put their member in ten queues.
  broad: range(0, GROUPS, 100).flatMap((hundred) => range(hundred + 1, hundred + 11)),
  outsider: [OUTSIDER_GROUP],
};
export type Worker = keyof typeof WORKERS;
export const MANAGER = 'manager';

export const personId = (number: number): string => `person-${number}`;
const groupId = (number: number): string => `team-${number}`;

const ORDINARY = PEOPLE - Object.keys(WORKERS).length - 1;
const sizeOf = (group: number): number => 3 + Math.floor(2000 / group);
const memberOf = (group: number, index: number): number => (group * 37 + index) % ORDINARY;

/** The same as `memberOf`, for any whole number as the index. */
export const memberSql = (group: string, index: string): string =>
  `'person-' || (${group} * 37 + ${index} % (3 + 2000 / ${group})) % ${ORDINARY}`;

/** One in 200 has left, which strands the tasks that they hold. */
export const isActive = (person: number): boolean => person % 200 !== 199;

export async function seedCompany(): Promise<void> {
  const groups = range(1, GROUPS + 1);
  const groupsOf = range(ORDINARY).map((): string[] => []);
  for (const group of groups) {
    for (const index of range(sizeOf(group)))
      at(groupsOf, memberOf(group, index)).push(groupId(group));
  }
  const people = [
    ...groupsOf.map((own, n) => ({ id: personId(n), groups: own, active: isActive(n) })),
    ...Object.entries(WORKERS).map(([id, own]) => ({ id, groups: own.map(groupId) })),
    { id: MANAGER, access: 'manager' as const },
  ];
  await createSystemService();
  await db().user.createMany({
    data: people.map((person) => ({ ...person, name: person.id, createdAt: new Date() })),
  });
  await db().group.createMany({ data: groups.map((n) => ({ id: groupId(n), name: `Team ${n}` })) });
  await db().queue.createMany({
    data: range(QUEUES).map((n) => ({
      id: `desk-${n}`,
      name: `Desk ${n}`,
      groups: groups.filter((group) => group % QUEUES === n).map(groupId),
    })),
  });
}
