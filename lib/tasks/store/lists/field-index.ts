// Reading `task_fields`, which has the caller's tasks in the order of each field, and no others.
import type { Actor } from '@/engine/base/actor';
import { can } from '@/engine/base/scope';
import { query, queryOnce } from '@/lib/platform/db/query';
import { fieldIdSql, testSql, type FieldTest } from '../fields/field-query';
import type { ProcessField } from '../fields/stored-fields';
import type { ListQuery } from '../request-schemas';
import { CallerSql } from '../visibility-sql';
import { feedsSql } from './feeds-sql';
import { seesFieldSql } from './field-keys';
import { filterConditions } from './filters';
import { queuesOfView, statusesOfView } from './views';

const COVERED = 'o.task_id, o.rank, o.arrived_at, o.due_at, o.created_at';

/** The other views hold one person's tasks, which are few enough to sort as they are read. */
export const isIndexed = (list: ListQuery, actor: Actor): boolean =>
  !list.instanceId &&
  (list.view === 'all' || (queuesOfView(list, actor) !== null && can(actor, 'inbox.work')));

/** SQL for each `(principal, queue)` that feeds the list. */
export function indexFeedsSql(list: ListQuery, sql: CallerSql): string {
  const queues = queuesOfView(list, sql.actor);
  if (queues) return feedsSql(queues, sql);
  const statuses = sql.add(statusesOfView(list), 'text[]');
  return `SELECT '' COLLATE "C" AS principal, unnest((SELECT ${statuses})) COLLATE "C" AS queue`;
}

/** The rows `o` of a field in the feed `f` that the caller may have, and that pass its test. */
export function inIndexFeedSql(list: ListQuery, field: ProcessField, sql: CallerSql): string {
  const test = list.fieldTests?.find((one) => one.field === field);
  return `
    FROM task_fields o
    WHERE o.field_id = ${fieldIdSql(list.processId, field, sql)} AND o.principal = f.principal AND o.queue = f.queue
      AND ${test ? testSql(test, 'o.key', sql) : 'true'} AND ${list.view === 'all' ? 'true' : sql.mayTakeOffer()}`;
}

const isSearch = ({ comparisons }: FieldTest): boolean =>
  comparisons.some(([sign]) => sign === 'LIKE');

/** All the rows `o` that pass a test, in no order. A task has one for each offer. */
export function matchesSql(list: ListQuery, test: FieldTest, sql: CallerSql): string {
  if (!isSearch(test) || test.field.type !== 'text') {
    const rows = inIndexFeedSql(list, test.field, sql);
    return `SELECT o.* FROM (${indexFeedsSql(list, sql)}) f, LATERAL (SELECT ${COVERED} ${rows} OFFSET 0) o`;
  }
  // Not feed by feed, so that the planner may start from the trigrams.
  const queues = queuesOfView(list, sql.actor);
  return `
    SELECT ${COVERED} FROM task_fields o
    WHERE o.field_id = ${fieldIdSql(list.processId, test.field, sql)} AND o.is_text AND ${testSql(test, 'o.key', sql)}
      AND o.queue = ANY (${sql.add(queues ?? statusesOfView(list), 'text[]')})
      AND ${queues ? `o.principal = ANY (${sql.principals()}) AND ${sql.mayTakeOffer()}` : "o.principal = ''"}`;
}

/** A search is planned for its text. Any other test has one good plan. */
export const runnerFor = (test: FieldTest): typeof query => (isSearch(test) ? queryOnce : query);

/** Over a row `o`: its task meets all that the index of this field has not answered. Null if nothing is left. */
export function restSql(list: ListQuery, field: ProcessField, sql: CallerSql): string | null {
  const fieldTests = list.fieldTests?.filter((test) => test.field !== field);
  const isAll = list.view === 'all';
  const rest = { ...list, fieldTests, processId: undefined, queue: isAll ? list.queue : undefined };
  const sees = seesFieldSql(list.view, field, sql);
  const cases = statusesOfView(list).flatMap((status) => {
    const conditions = [sees, ...filterConditions({ ...rest, status }, sql)];
    const needed = conditions.filter((condition) => condition !== 'true');
    return needed.length > 0 ? `(t.status = '${status}' AND ${needed.join(' AND ')})` : [];
  });
  if (cases.length === 0) return null;
  return `(SELECT ${cases.join(' OR ')} FROM tasks t WHERE t.id = o.task_id)`;
}

/** The test with the fewest matches, if it has fewer than `most`. */
export async function findNarrowest(
  list: ListQuery,
  tests: FieldTest[],
  most: number,
  actor: Actor,
): Promise<FieldTest | null> {
  let [narrowest, fewest] = [null as FieldTest | null, most];
  for (const test of tests.filter(({ comparisons }) => comparisons.length > 0)) {
    const sql = new CallerSql(actor);
    const [{ count = most } = {}] = await runnerFor(test)<{ count?: number }>(
      `SELECT count(*)::int4 FROM (${matchesSql(list, test, sql)} LIMIT (SELECT ${sql.add(fewest, 'int4')})) o`,
      sql.values,
    );
    if (count < fewest) [narrowest, fewest] = [test, count];
  }
  return narrowest;
}
