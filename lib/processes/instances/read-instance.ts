import { union } from 'es-toolkit';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { currentElements, viewProcessVariables } from '@/engine/runtime/views';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { query } from '@/lib/platform/db/query';
import { MAX_PAGE_SIZE } from '@/lib/platform/requests/paging';
import { listIncidentsOf } from '@/lib/processes/incidents/list-incidents';
import type { InstanceDetail, InstanceHeader } from './schemas';
import { HEADER_COLUMNS, HEADER_TABLES } from '@/lib/processes/store/instances';
import { loadInstance, noSuchInstance } from '@/lib/processes/store/load-instance';
import { inspect } from '@/lib/processes/cascade/with-needs';

const HEADER = `SELECT ${HEADER_COLUMNS} FROM ${HEADER_TABLES} WHERE i.id = $1`;
const TIMERS = `SELECT element_id AS "elementId", min(due_at) AS "dueAt" FROM timers
  WHERE instance_id = $1 GROUP BY 1 ORDER BY 2`;
const SUBSCRIPTIONS = `SELECT DISTINCT element_id AS "elementId", kind, name FROM subscriptions
  WHERE instance_id = $1 ORDER BY 1, 3 LIMIT ${MAX_PAGE_SIZE}`;
// The checkpoint does not know where inside their sub-process the items of a loop are.
const AT_WORK = `SELECT element_id FROM tasks WHERE instance_id = $1 AND status = 'open'
  UNION SELECT element_id FROM jobs WHERE instance_id = $1`;

/** An instance as `actor` may see it: variables for admins, incidents for managers. */
export async function describeInstance(
  actor: Actor,
  id: string,
  withVariables = true,
): Promise<InstanceDetail> {
  const [header] = await query<InstanceHeader>(HEADER, [id]);
  if (!header) throw noSuchInstance(id);
  const instance = await loadInstance(id);
  const { checkpoint } = instance;
  const atWork = await query<{ element_id: string }>(AT_WORK, [id]);
  return {
    ...header,
    ...(withVariables &&
      hasAccess(actor, 'admin') && { variables: await inspect(instance, viewProcessVariables) }),
    cancellation: checkpoint.cancellation ?? null,
    completedBy: checkpoint.completedBy,
    incidents: hasAccess(actor, 'manager') ? await listIncidentsOf(actor, id) : [],
    passed: checkpoint.passed,
    current: union(
      currentElements(checkpoint),
      atWork.map((row) => row.element_id),
    ),
    timers: await query(TIMERS, [id]),
    subscriptions: await query(SUBSCRIPTIONS, [id]),
  };
}

export async function readInstance(
  actor: Actor,
  id: string,
  withVariables = true,
): Promise<InstanceDetail> {
  const instance = await describeInstance(actor, id, withVariables);
  if (instance.variables) await recordAudit(actor, 'instance.read', `instance:${id}`);
  return instance;
}
