import type { Actor } from '@/engine/base/actor';
import { scopeOf } from '@/engine/base/scope';
import { taskWithin } from '@/lib/people/store/reach-sql';
import { query, queryOnce } from '@/lib/platform/db/query';
import { toPage, type Page } from '@/lib/platform/requests/paging';
import { withCalled } from '../call-tree';
import { pageByField, type Onward } from '../fields/field-paging';
import type { FieldOrder, FieldTest } from '../fields/field-query';
import type { ProcessField } from '../fields/stored-fields';
import type { ListQuery } from '../request-schemas';
import { TASK_COLUMNS, type StoredTask } from '../task-row';
import { CallerSql } from '../visibility-sql';
import {
  findNarrowest,
  indexFeedsSql,
  inIndexFeedSql,
  isIndexed,
  matchesSql,
  restSql,
  runnerFor,
} from './field-index';
import { fieldKeySql } from './field-keys';
import { filterConditions } from './filters';
import { mergeFeedsSql } from './merge-offers';
import { afterCursor, keyColumns, pageSql, sortKeyOf } from './orders';
import { rowsFor, selectPage } from './select-page';
import { statusesOfView, viewCondition } from './views';

/** With more matches than these, reading down the list finds a page sooner than sorting them does. */
const MOST_SORTED_IN_INDEX = 8000;
const MOST_SORTED_AS_TASKS = 1500;

type Keyed = StoredTask & { sortKey: string };

/** Over `tasks t`: it is in the list, whatever the order. */
export function isListedSql(list: ListQuery, sql: CallerSql): string {
  const { view, instanceId } = list;
  const byStatus = statusesOfView(list).map((status) =>
    [`t.status = '${status}'`, ...filterConditions({ ...list, status }, sql)].join(' AND '),
  );
  return [
    `(${byStatus.join(' OR ') || 'false'})`,
    view === 'all' ? taskWithin(scopeOf(sql.actor).reads, sql) : viewCondition(view, sql),
    instanceId ? `t.instance_id = ANY (${withCalled(sql.add(instanceId, 'int8'))})` : 'true',
  ].join(' AND ');
}

/** The index has the keys of the usual orders too, so only the page's own tasks are read. */
function amongMatches(list: ListQuery, test: FieldTest, actor: Actor): Promise<StoredTask[]> {
  const sql = new CallerSql(actor);
  const keys = keyColumns(list.sort, 'offers');
  const rest = restSql(list, test.field, sql);
  const sorted = `
    SELECT ${list.view === 'all' ? '' : 'DISTINCT'} ${keys} FROM (${matchesSql(list, test, sql)}) o
    WHERE ${afterCursor(list.sort, 'offers', list.cursor, sql)} ORDER BY ${keys}`;
  const limit = `LIMIT ${rowsFor(list.limit)}`;
  const ids = rest
    ? `SELECT task_id FROM (${sorted} OFFSET 0) o WHERE ${rest} ${limit}`
    : `SELECT task_id FROM (${sorted} ${limit}) o`;
  return (rest ? queryOnce : runnerFor(test))(pageSql(ids, list, sql), sql.values);
}

async function inUsualOrder(list: ListQuery, actor: Actor): Promise<Page<StoredTask>> {
  const { fieldTests = [], sort, limit } = list;
  const narrowest =
    sort !== 'closed' &&
    statusesOfView(list).length > 0 &&
    isIndexed(list, actor) &&
    (await findNarrowest(list, fieldTests, MOST_SORTED_IN_INDEX, actor));
  const tasks = await (narrowest ? amongMatches(list, narrowest, actor) : selectPage(list, actor));
  return toPage(tasks, limit, (task) => sortKeyOf(sort, task));
}

/** Reads the tasks whose `key` and `task_id` a query gives, in order. */
const keyedSql = (keys: string, order: string, { limit }: ListQuery, sql: CallerSql): string => `
  SELECT ${TASK_COLUMNS}, o.key AS "sortKey"
  FROM (${keys}) o, LATERAL (SELECT * FROM tasks WHERE id = o.task_id OFFSET 0) t
  ORDER BY ${order} LIMIT (SELECT ${sql.add(limit + 1, 'int4')})`;

function downTheIndex(
  list: ListQuery,
  field: ProcessField,
  onward: Onward,
  sql: CallerSql,
): Promise<Keyed[]> {
  const { after, order } = onward('o.key', 'o.task_id', sql);
  const rest = restSql(list, field, sql);
  const feeds = indexFeedsSql(list, sql);
  const inFeed = `${inIndexFeedSql(list, field, sql)} AND ${after} AND ${rest ?? 'true'}`;
  const keys = mergeFeedsSql(
    { feeds, inFeed, keys: ['o.key', 'o.task_id'], order },
    rowsFor(list.limit),
  );
  return (rest ? queryOnce : query)(keyedSql(keys, order, list, sql), sql.values);
}

async function byField(
  list: ListQuery,
  field: ProcessField,
  onward: Onward,
  actor: Actor,
): Promise<Keyed[]> {
  if (statusesOfView(list).length === 0) return [];
  const sql = new CallerSql(actor);
  let source = 'tasks';
  if (isIndexed(list, actor)) {
    const others = (list.fieldTests ?? []).filter((test) => test.field !== field);
    const narrowest = await findNarrowest(list, others, MOST_SORTED_AS_TASKS, actor);
    if (!narrowest) return downTheIndex(list, field, onward, sql);
    const ids = `SELECT task_id FROM (${matchesSql(list, narrowest, sql)}) o`;
    source = `(SELECT * FROM tasks WHERE id = ANY (ARRAY(${ids})) OFFSET 0)`;
  }
  const { after, order } = onward('o.key', 'o.task_id', sql);
  const keys = `
    SELECT * FROM (
      SELECT ${fieldKeySql(list.view, field, sql)} AS key, t.id AS task_id FROM ${source} t
      WHERE ${isListedSql(list, sql)}
    ) o WHERE o.key IS NOT NULL AND ${after} ORDER BY ${order} LIMIT ${list.limit + 1}`;
  return queryOnce(keyedSql(keys, order, list, sql), sql.values);
}

/** A page of a list that may be sorted or filtered by fields (rule C3). */
export function pageWithFields(
  list: ListQuery,
  order: FieldOrder | null,
  actor: Actor,
): Promise<Page<StoredTask>> {
  if (!order) return inUsualOrder(list, actor);
  const { field } = order;
  const { fieldTests = [] } = list;
  const lacking = [...fieldTests, { field, comparisons: [] }];
  return pageByField<StoredTask>(order, list, {
    valued: (onward) => byField(list, field, onward, actor),
    missing: async (page) =>
      fieldTests.some((test) => test.field === field)
        ? { items: [], nextCursor: null }
        : inUsualOrder({ ...list, ...page, sort: 'created', fieldTests: lacking }, actor),
  });
}

/** It costs as much as the list is long, so it is counted only on request. */
export async function countListed(list: ListQuery, actor: Actor): Promise<number> {
  const sql = new CallerSql(actor);
  const [row] = await queryOnce<{ count: number }>(
    `SELECT count(*)::int4 FROM tasks t WHERE ${isListedSql(list, sql)}`,
    sql.values,
  );
  return row?.count ?? 0;
}
