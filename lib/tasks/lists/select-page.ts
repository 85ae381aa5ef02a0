import { query, queryOnce } from '@/lib/db/query';
import type { ListQuery } from '../request-schemas';
import { TASK_COLUMNS, type StoredTask } from '../store/task-row';
import type { CallerSql } from './caller-sql';
import { filterConditions } from './filters';
import { mergeOffersSql } from './merge-offers';
import { afterCursor, orderBy } from './orders';
import { searchOffers } from './search-offers';
import { queuesOfView, statusesOfView, viewCondition } from './views';

/** SQL for ids. The best plan for a filter depends on its value, so a filtered one is not kept. */
interface Selection {
  ids: string;
  isFiltered: boolean;
}

/** A limit has to be in the text for the planner to heed it. Rounding keeps the texts few. */
const rowsFor = (limit: number): number => Math.ceil(limit / 25) * 25 + 1;

async function fromOffers(
  list: ListQuery & { queues: string[] },
  sql: CallerSql,
  more: string[],
): Promise<Selection> {
  if (list.q) {
    const found = await searchOffers({ ...list, q: list.q }, sql.actor);
    return { ids: `SELECT unnest(${sql.add(found, 'int8[]')})`, isFiltered: false };
  }
  const filters = filterConditions({ ...list, queue: undefined }, sql);
  const offers = { ...list, conditions: [...filters, ...more] };
  return {
    ids: `SELECT task_id FROM (${mergeOffersSql(offers, rowsFor(list.limit), sql)}) page`,
    isFiltered: filters.length > 0,
  };
}

/** An instance picks out few tasks, and the fence makes every plan start from them. */
const tasksOf = (instanceId: string, sql: CallerSql): string => `(
  SELECT * FROM tasks WHERE instance_id = ANY (ARRAY(
    WITH RECURSIVE family (id) AS (
      SELECT ${sql.add(instanceId, 'int8')}
      UNION ALL SELECT unnest(ARRAY(SELECT id FROM instances WHERE parent_id = family.id)) FROM family
    ) SELECT id FROM family
  )) OFFSET 0
)`;

/** Each index starts with the status, so a page is taken from each and merged. */
function fromTasks(list: ListQuery, sql: CallerSql): Selection {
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
  return {
    ids: pages.join(' UNION ALL '),
    isFiltered: branches.some(({ filters }) => filters.length > 0),
  };
}

/**
 * Up to `limit + 1` tasks of a view, in order. `more` are further conditions on `tasks t`, for a
 * plain list of claimable tasks.
 */
export async function selectPage(
  list: ListQuery,
  sql: CallerSql,
  more: string[] = [],
): Promise<StoredTask[]> {
  if (!statusesOfView(list).length) return [];
  const queues = queuesOfView(list, sql.actor);
  const { ids, isFiltered } =
    queues && !list.instanceId && list.sort !== 'closed'
      ? await fromOffers({ ...list, queues }, sql, more)
      : fromTasks(list, sql);
  return (isFiltered ? queryOnce : query)<StoredTask>(
    `SELECT ${TASK_COLUMNS} FROM (
       SELECT t.* FROM unnest(ARRAY(${ids})) AS page (id), LATERAL (SELECT * FROM tasks WHERE id = page.id OFFSET 0) t
       ORDER BY ${orderBy(list.sort, 'tasks')} LIMIT (SELECT ${sql.add(list.limit + 1, 'int4')})
     ) t ORDER BY ${orderBy(list.sort, 'tasks')}`,
    sql.values,
  );
}
