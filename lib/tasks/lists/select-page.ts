import { query, queryOnce } from '@/lib/db/query';
import type { ListQuery } from '../request-schemas';
import { TASK_COLUMNS, type StoredTask } from '../store/task-row';
import type { CallerSql } from './caller-sql';
import { filterConditions } from './filters';
import { afterCursor, keyColumns, orderBy } from './orders';
import { queuesOfView, statusesOfView, viewCondition } from './views';

/** Merges the first page of each (queue, principal), so the size of the backlog plays no part. */
function idsFromOffers(
  { sort, cursor, limit }: ListQuery,
  queues: string[],
  conditions: string[],
  sql: CallerSql,
): string {
  const keys = keyColumns(sort, 'offers');
  const rows = sql.add(limit + 1, 'int4');
  const filtered = conditions.length
    ? `AND (SELECT ${conditions.join(' AND ')} FROM tasks t WHERE t.id = o.task_id)`
    : '';
  return `
    SELECT task_id FROM (
      SELECT DISTINCT ${keys}
      FROM unnest(${sql.add(queues, 'text[]')}) AS q (queue), unnest(${sql.principals()}) AS p (principal),
        LATERAL (
          SELECT ${keys} FROM offers o
          WHERE o.queue = q.queue AND o.principal = p.principal
            AND ${afterCursor(sort, 'offers', cursor, sql)} AND ${sql.mayTakeOffer()} ${filtered}
          ORDER BY ${keys} LIMIT ${rows}
        ) o
      ORDER BY ${keys} LIMIT ${rows}
    ) page`;
}

/** Each index starts with the status, so a page is taken from each and merged. */
function idsFromTasks(list: ListQuery, conditions: string[], sql: CallerSql): string {
  const { view, sort, cursor, limit } = list;
  const where = [
    viewCondition(view, sql),
    afterCursor(sort, 'tasks', cursor, sql),
    ...conditions,
  ].join(' AND ');
  const rows = sql.add(limit + 1, 'int4');
  return statusesOfView(list)
    .map(
      (status) =>
        `(SELECT t.id FROM tasks t WHERE t.status = '${status}' AND ${where} ORDER BY ${orderBy(sort, 'tasks')} LIMIT ${rows})`,
    )
    .join(' UNION ALL ');
}

/** Up to `limit + 1` tasks of a view, in order. `more` are further conditions on `tasks t`. */
export async function selectPage(
  list: ListQuery,
  sql: CallerSql,
  more: string[] = [],
): Promise<StoredTask[]> {
  if (!statusesOfView(list).length) return [];
  const queues = queuesOfView(list, sql.actor);
  // A search or an instance picks out few tasks, so it starts from its own index instead.
  const usesOffers = queues && !list.q && !list.instanceId && list.sort !== 'closed';
  const filters = filterConditions(usesOffers ? { ...list, queue: undefined } : list, sql);
  const conditions = [...filters, ...more];
  const ids = usesOffers
    ? idsFromOffers(list, queues, conditions, sql)
    : idsFromTasks(list, conditions, sql);

  // The best plan for a filter depends on its value.
  const run = filters.length ? queryOnce : query;
  const tasks = await run<StoredTask>(
    `SELECT ${TASK_COLUMNS} FROM tasks t WHERE t.id = ANY (ARRAY(${ids})) ORDER BY ${orderBy(list.sort, 'tasks')}`,
    sql.values,
  );
  return tasks.slice(0, list.limit + 1);
}
