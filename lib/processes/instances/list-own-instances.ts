import { groupBy, omit } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import type { Page } from '@/lib/platform/requests/paging';
import type { InstanceHeader, InstancesQuery, StartedInstance } from './schemas';
import { HEADER_COLUMNS, HEADER_TABLES, withCalled } from '@/lib/processes/store/instances';
import { pageById } from '@/lib/processes/store/page-by-id';

type Step = StartedInstance['steps'][number] & { rootId: string };

const STEPS = `SELECT root.id AS "rootId", step.name, step.holder, u.name AS "holderName", step.since
  FROM unnest($1::bigint[]) AS root (id)
  CROSS JOIN LATERAL (
    SELECT id, name, holder, created_at AS since FROM tasks
    WHERE instance_id = ANY (ARRAY ${withCalled('root.id')}) AND status = 'open'
    ORDER BY created_at, id LIMIT 20
  ) step
  LEFT JOIN users u ON u.id = step.holder
  ORDER BY step.id`;

/** What someone has started, and whom each is waiting for. It shows no variables (rule D1). */
export async function listOwnInstances(
  actor: Actor,
  filters: Pick<InstancesQuery, 'status' | 'limit' | 'cursor'>,
): Promise<Page<StartedInstance>> {
  const parameters = new Parameters();
  const conditions = [
    `i.started_by = ${parameters.add(actor.id, 'text')} AND i.parent_id IS NULL`,
    filters.status && `i.status = ${parameters.add(filters.status, 'text')}`,
  ];
  const select = `SELECT ${HEADER_COLUMNS} FROM ${HEADER_TABLES}`;
  const listing = { select, idColumn: 'i.id', conditions, parameters };
  const page = await pageById<InstanceHeader>(listing, filters);

  const active = page.items.filter(({ status }) => status === 'active').map(({ id }) => id);
  const steps = groupBy(await query<Step>(STEPS, [active]), ({ rootId }) => rootId);
  const items = page.items.map((instance) => ({
    ...instance,
    steps: (steps[instance.id] ?? []).map((step) => omit(step, ['rootId'])),
  }));
  return { ...page, items };
}
