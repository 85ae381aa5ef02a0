import { omit } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { findActor, LEADS_TEAM } from '@/lib/people/store/actor';
import { query } from '@/lib/platform/db/query';
import { readUser } from '@/lib/people/directory/read-user';
import { scopeOf, type Reach } from '@/engine/base/scope';
import type { ExplainedRights, Rights } from './schemas';

const withoutMembers = (reach: Reach): Rights['reads'] =>
  reach === 'all' ? reach : omit(reach, ['members']);

export function rightsOf(actor: Actor): Rights {
  const { permissions, reads, manages } = scopeOf(actor);
  return { permissions, reads: withoutMembers(reads), manages: withoutMembers(manages) };
}

/** What an id names, and where it names nothing yet, the id itself. */
const namesOf = (ids: string, nameOf: string): string => `(
  SELECT coalesce(json_agg(json_build_object('id', n.id, 'name', coalesce((${nameOf}), n.id)) ORDER BY n.id), '[]')
  FROM unnest(${ids}) n (id))`;

const GROUP = 'SELECT name FROM groups WHERE id = n.id';
const QUEUE = 'SELECT name FROM queues WHERE id = n.id';
const PROCESS =
  'SELECT name FROM definitions WHERE process_id = n.id ORDER BY version DESC LIMIT 1';

const LED_TEAMS = `
  SELECT team.id, team.name, u.id = ANY (team.lead_users) AS "isNamed",
    ${namesOf('ARRAY(SELECT unnest(team.lead_groups) INTERSECT SELECT unnest(u.groups))', GROUP)} AS through,
    ${namesOf('team.processes', PROCESS)} AS processes, ${namesOf('team.queues', QUEUE)} AS queues,
    ${namesOf('team.groups', GROUP)} AS groups
  FROM users u JOIN teams team ON ${LEADS_TEAM} WHERE u.id = $1 ORDER BY team.name, team.id`;

/** What somebody can reach, with the teams and queues that are the reasons. */
export async function explainRights(id: string): Promise<ExplainedRights> {
  await readUser(id);
  const actor = (await findActor(id)) as Actor;
  return {
    ...rightsOf(actor),
    teams: await query(LED_TEAMS, [id]),
    queues: await query('SELECT id, name FROM queues WHERE id = ANY ($1) ORDER BY name, id', [
      actor.queues,
    ]),
  };
}
