import { uniq } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import { EVERYBODY, groupPrincipal, principalsOf, userPrincipal } from '@/engine/tasks/principals';
import { Workforce } from '@/engine/tasks/workforce';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';

interface Directory {
  people: Omit<Actor, 'queues' | 'kind' | 'active'>[] | null;
  queues: { id: string; users: string[]; groups: string[]; everyone: boolean }[] | null;
  absent: string[];
}

/** SQL for the ids of those who are away at a moment. */
export const absentSql = (now: string): string =>
  `SELECT user_id FROM absences WHERE starts_at <= ${now} AND ends_at > ${now}`;

const READ_DIRECTORY = `
  SELECT (SELECT json_agg(u) FROM (SELECT id, name, access, groups FROM users WHERE active AND kind = 'person') u) AS people,
    (SELECT json_agg(q) FROM queues q) AS queues, ARRAY(${absentSql('$1')}) AS absent`;

/** Joins people to queues here. `ACTOR_COLUMNS` would try every queue for every person. */
function withQueues({ people, queues }: Directory): Actor[] {
  const queuesOf = new Map<string, string[]>();
  for (const { id, users, groups, everyone } of queues ?? []) {
    const members = everyone
      ? [EVERYBODY]
      : [...users.map(userPrincipal), ...groups.map(groupPrincipal)];
    for (const member of members) queuesOf.set(member, [...(queuesOf.get(member) ?? []), id]);
  }
  return (people ?? []).map(({ id, name, access, groups }) => {
    const person: Actor = { id, name, access, groups, kind: 'person', active: true, queues: [] };
    person.queues = uniq(principalsOf(person).flatMap((member) => queuesOf.get(member) ?? []));
    return person;
  });
}

export async function loadWorkforce(): Promise<Workforce> {
  const [directory] = (await query(READ_DIRECTORY, [clock.now()])) as [Directory];
  return new Workforce(withQueues(directory), new Set(directory.absent));
}
