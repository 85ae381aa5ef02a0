import type { Actor } from '@/engine/base/actor';
import { query, queryOnce } from '@/lib/platform/db/query';
import { withCalled } from '@/lib/tasks/store/call-tree';
import type { ListQuery } from '@/lib/tasks/store/request-schemas';
import type { StoredTask } from '../task-row';
import { CallerSql } from '../visibility-sql';
import { filterConditions } from './filters';
import { mergeOffersSql } from './merge-offers';
import { afterCursor, orderBy, pageSql } from './orders';
import { isFiltered, siftOffers, type Sieve } from './sift-offers';
import { queuesOfView, statusesOfView, viewCondition } from './views';

/** A limit has to be in the text for the planner to heed it. Rounding keeps the texts few. */
const rowsFor = (limit: number): number => Math.ceil(limit / 25) * 25 + 1;

function fromOffers(sieve: Sieve, sql: CallerSql): Promise<StoredTask[]> {
  const offers = mergeOffersSql({ ...sieve, conditions: [] }, rowsFor(sieve.limit), sql);
  return query(pageSql(`SELECT task_id FROM (${offers}) o`, sieve, sql), sql.values);
}

/** An instance picks out few tasks, and the fence makes every plan start from them. */
const tasksOf = (instanceId: string, sql: CallerSql): string => `(
  SELECT * FROM tasks WHERE instance_id = ANY (${withCalled(sql.add(instanceId, 'int8'))}) OFFSET 0
)`;

/** Each index starts with the status, so a page is taken from each and merged. */
function fromTasks(list: ListQuery, sql: CallerSql): Promise<StoredTask[]> {
  const { view, sort, cursor, limit, instanceId } = list;
  const source = instanceId ? tasksOf(instanceId, sql) : 'tasks';
  const always = [viewCondition(view, sql), afterCursor(sort, 'tasks', cursor, sql)];
  const branches = statusesOfView(list).map((status) => ({
    status,
    filters: filterConditions({ ...list, status }, sql),
  }));
  const pages = branches.map(
    ({ status, filters }) => `(
      SELECT t.id FROM ${source} t WHERE t.status = '${status}' AND ${[...always, ...filters].join(' AND ')}
      ORDER BY ${orderBy(sort, 'tasks')} LIMIT ${rowsFor(limit)}
    )`,
  );
  // The best plan for a filter depends on its value.
  const run = branches.some(({ filters }) => filters.length > 0) ? queryOnce : query;
  return run(pageSql(pages.join(' UNION ALL '), list, sql), sql.values);
}

/** Up to `limit + 1` tasks of a view, in order. `more` narrows a list that offers feed. */
export async function selectPage(
  list: ListQuery,
  actor: Actor,
  more?: Sieve['more'],
): Promise<StoredTask[]> {
  if (!statusesOfView(list).length) return [];
  const queues = queuesOfView(list, actor);
  if (!queues || list.instanceId || list.sort === 'closed')
    return fromTasks(list, new CallerSql(actor));
  const sieve = { ...list, queues, more };
  return isFiltered(sieve, actor)
    ? siftOffers(sieve, actor)
    : fromOffers(sieve, new CallerSql(actor));
}
