import { groupsOf, type Actor, type TeamWork } from '@/engine/base/actor';
import { queryOnce } from '@/lib/platform/db/query';

const PROCESS_SOURCE = 'definitions d JOIN deployments p ON p.id = d.deployment_id';

/** `mayStart` in SQL. Its parameters, $1 to $3, are the `starterValues`. */
const MAY_START = '(NOT d.restricted OR $1 OR $2 = ANY(d.starter_users) OR d.starter_groups && $3)';

export const starterValues = (actor: Actor): unknown[] => [
  actor.kind === 'service',
  actor.id,
  groupsOf(actor),
];

const PROCESS_COLUMNS = `
  d.process_id AS id, d.version, d.name, d.documentation, d.has_start_form AS "hasStartForm",
  d.startable AND NOT d.retired AND ${MAY_START} AS "canStart", d.retired,
  d.deployment_id AS "deploymentId", p.deployed_at AS "deployedAt"`;

export const MATCH_NAMES = `
  SELECT n.id,
    EXISTS (SELECT FROM users u WHERE u.id = n.id AND u.active AND u.kind = 'person') AS "isUser",
    EXISTS (
      SELECT FROM users u WHERE u.groups @> ARRAY[n.id] AND u.active AND u.kind = 'person'
    ) AS "isGroup",
    EXISTS (SELECT FROM groups g WHERE g.id = n.id) AS "groupExists"
  FROM unnest($1::text[]) AS n (id)`;

/** Names have no length limit, and a cursor has. */
export const SORTED_CHARACTERS = 100;

const SORT_NAME = `lower(left(d.name, ${SORTED_CHARACTERS}))`;

export const LIST_PROCESSES = `SELECT ${PROCESS_COLUMNS} FROM ${PROCESS_SOURCE}
     WHERE NOT EXISTS (
         SELECT FROM definitions later WHERE later.process_id = d.process_id AND later.version = d.version + 1
       )
       AND ($4 OR (d.startable AND NOT d.retired AND ${MAY_START}))
       AND ($9::text[] IS NULL OR d.process_id = ANY ($9))
       AND strpos(lower(d.name || ' ' || d.process_id), lower($5)) > 0
       AND (${SORT_NAME}, d.process_id) > (lower($6), $7)
     ORDER BY ${SORT_NAME}, d.process_id LIMIT $8`;

export const PROCESS_SUMMARY = `SELECT ${PROCESS_COLUMNS} FROM ${PROCESS_SOURCE} WHERE d.id = $4`;

export const PROCESS_VERSIONS = `SELECT d.version, p.id AS "deploymentId", p.deployed_at AS "deployedAt", p.deployed_by AS "deployedBy"
     FROM ${PROCESS_SOURCE} WHERE d.process_id = $1 ORDER BY d.version DESC`;

const CALLED_PROCESSES = `
  SELECT DISTINCT process_id AS id FROM instances WHERE calling_processes <> '{}' AND calling_processes && $1`;

/** The teams' processes, and those that they have called. */
export async function findProcessesWithin({ processes }: TeamWork): Promise<string[]> {
  if (processes.length === 0) return [];
  const called = await queryOnce<{ id: string }>(CALLED_PROCESSES, [processes]);
  return [...processes, ...called.map(({ id }) => id)];
}
