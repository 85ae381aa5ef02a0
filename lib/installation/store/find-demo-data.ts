import { SYSTEM_ID } from '@/engine/base/actor';
import { groupPrincipal, userPrincipal } from '@/engine/tasks/principals';
import { query } from '@/lib/platform/db/query';
import type { Named } from '@/lib/people/directory/schemas';
import type { LoadedDemo } from '@/lib/people/directory/demo-state';

/** What removal deletes. Where it is in doubt whose something is, it stays. */
export interface DemoData {
  people: Named[];
  instances: string[];
  tasks: string[];
  /** Each with the name of its process. */
  deployments: Named[];
  queues: Named[];
  groups: Named[];
  teams: Named[];
}

export const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);

const isOwn = (account: string): string =>
  `EXISTS (SELECT FROM users u WHERE u.id = ${account} AND NOT u.demo AND u.id <> '${SYSTEM_ID}')`;

const wroteOn = (table: string, time: string): string =>
  `EXISTS (SELECT FROM ${table} w WHERE w.task_id = t.id AND w.${time} >= $1 AND ${isOwn('w.author_id')})`;

/** Whether one of one's own accounts holds, did or wrote on the task `t` since the load, which is $1. */
const IS_WORKED_ON = `((t.assigned_at >= $1 AND ${isOwn('t.holder')}) OR (t.closed_at >= $1 AND ${isOwn('t.completed_by')})
  OR ${wroteOn('comments', 'created_at')} OR ${wroteOn('attachments', 'created_at')} OR ${wroteOn('drafts', 'updated_at')}) IS TRUE`;

const REACHES_OWN = `EXISTS (
  SELECT FROM users u WHERE NOT u.demo AND t.admitted && ARRAY(
    SELECT '${userPrincipal('')}' || u.id UNION SELECT '${groupPrincipal('')}' || unnest(u.groups)))`;

/** Those of its story, and those that its accounts have tried among themselves since. */
const INSTANCES = `
  SELECT i.id FROM instances i
  WHERE i.parent_id IS NULL
    AND (i.id <= $2 OR (i.started_by IN (SELECT id FROM users WHERE demo)
      AND i.definition_id IN (SELECT id FROM definitions WHERE deployment_id = ANY ($3))))
    AND NOT EXISTS (SELECT FROM instances called WHERE called.root_id = i.id AND called.id <> i.id)
    AND NOT EXISTS (SELECT FROM tasks t WHERE t.instance_id = i.id
      AND (${IS_WORKED_ON} OR (i.id > $2 AND ${REACHES_OWN})))
  ORDER BY i.id`;

/** A task of the story that somebody has since offered to one's own people is theirs. */
const TASKS = `
  SELECT t.id FROM tasks t WHERE t.instance_id = ANY ($3)
  UNION ALL
  SELECT t.id FROM tasks t WHERE t.instance_id IS NULL AND t.id <= $2 AND NOT ${IS_WORKED_ON}
    AND NOT EXISTS (SELECT FROM facts f WHERE f.task_id = t.id AND f.at >= $1 AND (
      (f.type = 'offered' AND EXISTS (SELECT FROM users u WHERE NOT u.demo AND t.role = ANY (u.groups)))
      OR (f.type = 'offered' AND t.role <> ALL ($4)) OR (f.type = 'enqueued' AND t.queue <> ALL ($5))))`;

const isNamedByOwnModel = (name: string, deployments: string): string =>
  `EXISTS (SELECT FROM definitions other WHERE other.deployment_id <> ALL (${deployments})
     AND other.process_id <> ${name} AND strpos(other.compiled::text, to_json(${name})::text) > 0)`;

/** An example stays if it keeps an instance, was deployed again, or is used by another process. */
const DEPLOYMENTS = `
  SELECT p.id, (SELECT min(name) FROM definitions WHERE deployment_id = p.id) AS name
  FROM deployments p WHERE id = ANY ($1)
    AND NOT EXISTS (
      SELECT FROM definitions d JOIN instances i ON i.process_id = d.process_id AND i.definition_id = d.id
      WHERE d.deployment_id = p.id AND i.id <> ALL ($2))
    AND NOT EXISTS (
      SELECT FROM (
        SELECT 'processes' AS kind, process_id AS name, version FROM definitions WHERE deployment_id = p.id
        UNION SELECT 'decisions', decision_id, version FROM deployed_decisions WHERE deployment_id = p.id
        UNION SELECT 'forms', form_id, version FROM deployed_forms WHERE deployment_id = p.id) part
      WHERE ${isNamedByOwnModel('part.name', '$1')} OR EXISTS (
        SELECT FROM audit_entries WHERE at >= $3 AND action = 'deployment.created'
          AND detail -> part.kind @> jsonb_build_array(jsonb_build_object('id', part.name, 'version', part.version))))
  ORDER BY p.id`;

/** Whoever has saved a queue or a group, or made another under its id, has made it their own. */
const wasSaved = (subject: string): string =>
  `EXISTS (SELECT FROM audit_entries WHERE at >= $2 AND subject = ${subject})`;

const TEAMS = `
  SELECT id, name FROM teams team WHERE id = ANY ($1) AND NOT ${wasSaved(`'team:' || team.id`)} ORDER BY name`;

const isNamedByOwnTeam = (id: string, ids: string, demoTeams: string): string =>
  `EXISTS (SELECT FROM teams team WHERE team.id <> ALL (${demoTeams}) AND ${id} = ANY (${ids}))`;

const QUEUES = `
  SELECT id, name FROM queues q WHERE id = ANY ($1) AND NOT ${wasSaved(`'queue:' || q.id`)}
    AND NOT ${isNamedByOwnModel('q.id', '$3')} AND NOT ${isNamedByOwnTeam('q.id', 'team.queues', '$5')}
    AND NOT EXISTS (SELECT FROM users u WHERE NOT u.demo AND (u.groups && q.groups OR u.id = ANY (q.users)))
    AND NOT EXISTS (SELECT FROM tasks WHERE queue = q.id AND id <> ALL ($4))
  ORDER BY name`;

const GROUPS = `
  SELECT id, name FROM groups g WHERE id = ANY ($1) AND NOT ${wasSaved(`'group:' || g.id`)}
    AND NOT ${isNamedByOwnModel('g.id', '$3')}
    AND NOT ${isNamedByOwnTeam('g.id', 'team.groups || team.lead_groups', '$6')}
    AND NOT EXISTS (SELECT FROM users u WHERE NOT u.demo AND g.id = ANY (u.groups))
    AND NOT EXISTS (SELECT FROM tasks WHERE role = g.id AND id <> ALL ($4))
    AND NOT EXISTS (SELECT FROM queues WHERE g.id = ANY (groups) AND id <> ALL ($5))
    AND NOT EXISTS (SELECT FROM saved_views WHERE group_id = g.id)
  ORDER BY name`;

export async function findDemoData(demo: LoadedDemo): Promise<DemoData> {
  const { loadedAt, deployments: examples } = demo;
  const instances = idsOf(await query<Named>(INSTANCES, [loadedAt, demo.lastInstanceId, examples]));
  const tasks = idsOf(
    await query<Named>(TASKS, [loadedAt, demo.lastTaskId, instances, demo.groups, demo.queues]),
  );
  const teams = await query<Named>(TEAMS, [demo.teams ?? [], loadedAt]);
  const queues = await query<Named>(QUEUES, [demo.queues, loadedAt, examples, tasks, idsOf(teams)]);
  return {
    people: await query<Named>('SELECT id, name FROM users WHERE demo ORDER BY name'),
    instances,
    tasks,
    deployments: await query<Named>(DEPLOYMENTS, [examples, instances, loadedAt]),
    queues,
    groups: await query<Named>(GROUPS, [
      demo.groups,
      loadedAt,
      examples,
      tasks,
      idsOf(queues),
      idsOf(teams),
    ]),
    teams,
  };
}
