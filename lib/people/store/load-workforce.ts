import { uniq } from 'es-toolkit';
import { groupIntoMap } from '@/engine/base/group-into-map';
import type { Actor, TeamWork } from '@/engine/base/actor';
import type { Absence } from '@/engine/tasks/automatic/cover';
import { EVERYBODY, groupPrincipal, principalsOf, userPrincipal } from '@/engine/tasks/principals';
import { Workforce } from '@/engine/tasks/automatic/workforce';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { APPROVING_LEADS } from './load-cover';
import { ledWorkSql } from './actor';

interface Directory {
  people: Omit<Actor, 'queues' | 'kind' | 'active'>[] | null;
  queues:
    { id: string; name: string; users: string[]; groups: string[]; everyone: boolean }[] | null;
  groups: [id: string, name: string][] | null;
  absences: (Absence & { userId: string })[] | null;
  /** Without members, whom no offer depends on. */
  leads: [id: string, work: TeamWork][] | null;
}

/** SQL for the ids of those who are away at a moment. */
export const absentSql = (now: string): string =>
  `SELECT user_id FROM absences WHERE starts_at <= ${now} AND ends_at > ${now}`;

const directorySql = (whom: string): string => `
  WITH away AS (
    SELECT user_id AS "userId", substitute, approved_by AS "approvedBy",
      set_by_lead AS "setByLead", ${APPROVING_LEADS} AS leads
    FROM absences a WHERE starts_at <= $1 AND ends_at > $1
  )
  SELECT
    (SELECT json_agg(u) FROM (SELECT id, name, access, groups FROM users WHERE active AND kind = 'person' ${whom}) u) AS people,
    (SELECT json_agg(q) FROM queues q) AS queues, (SELECT json_agg(away) FROM away) AS absences,
    (SELECT json_agg(ARRAY[id, name]) FROM groups) AS groups,
    (SELECT json_agg(json_build_array(u.id, ${ledWorkSql({ withMembers: false })})) FROM users u
     WHERE u.id = ANY (ARRAY(SELECT unnest(lead_users) FROM teams))
       OR u.groups && ARRAY(SELECT unnest(lead_groups) FROM teams)) AS leads`;

const READ_ALL = directorySql('');
const READ_SOME = directorySql(
  'AND id = ANY ($2::text[] || ARRAY(SELECT unnest(ARRAY["userId", substitute]) FROM away))',
);

/** Joins people to queues here. `ACTOR_COLUMNS` would try every queue for every person. */
function withQueues({ people, queues, leads }: Directory): Actor[] {
  const led = new Map(leads);
  const queuesOf = groupIntoMap(
    (queues ?? []).flatMap(({ id, users, groups, everyone }) => {
      const members = everyone
        ? [EVERYBODY]
        : [...users.map(userPrincipal), ...groups.map(groupPrincipal)];
      return members.map((member): [string, string] => [member, id]);
    }),
  );
  return (people ?? []).map(({ id, name, access, groups }) => {
    const person: Actor = { id, name, access, groups, kind: 'person', active: true, queues: [] };
    person.leads = led.get(id) ?? null;
    person.queues = uniq(principalsOf(person).flatMap((member) => queuesOf.get(member) ?? []));
    return person;
  });
}

/** What a preview takes to be so. */
export interface Supposition {
  at?: string;
  /** Somebody who has been deactivated. */
  gone?: string;
  absence?: Absence & { userId: string };
}

/** With `only`, just those people and everybody whom cover involves. */
export async function loadWorkforce(
  { at = clock.iso(), gone, absence }: Supposition = {},
  only?: string[],
): Promise<Workforce> {
  const [directory] = (await (only ? query(READ_SOME, [at, only]) : query(READ_ALL, [at]))) as [
    Directory,
  ];
  const absences = [...(directory.absences ?? []), ...(absence ? [absence] : [])];
  return new Workforce(
    withQueues(directory).filter(({ id }) => id !== gone),
    new Map(absences.map((each) => [each.userId, each])),
    {
      queues: new Map(directory.queues?.map(({ id, name }) => [id, name])),
      groups: new Map(directory.groups),
    },
  );
}
