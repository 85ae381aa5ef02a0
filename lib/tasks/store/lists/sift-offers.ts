import type { Actor } from '@/engine/base/actor';
import { wordsOf } from '@/lib/platform/db/contains-text';
import { query, queryOnce } from '@/lib/platform/db/query';
import type { ListQuery } from '@/lib/tasks/store/request-schemas';
import type { StoredTask } from '../task-row';
import { CallerSql } from '../visibility-sql';
import { filterConditions, holdsTextSql } from './filters';
import { meetsSql, mergeOffersSql } from './merge-offers';
import { afterCursor, keyColumns, pageSql } from './orders';
import { farStretch, nearStretch, type Stretch } from './stretches';

/** Reading further down a list than this costs more than the trigram index does. */
const FURTHEST = 6144;

/** A filtered list of claimable tasks. `more` gives further conditions on `tasks t`. */
export type Sieve = ListQuery & { queues: string[]; more?: (sql: CallerSql) => string[] };

export const isFiltered = (sieve: Sieve, actor: Actor): boolean =>
  Boolean(sieve.q) || taskConditions(sieve, new CallerSql(actor)).length > 0;

const taskConditions = (sieve: Sieve, sql: CallerSql): string[] => [
  ...filterConditions({ ...sieve, q: undefined, queue: undefined }, sql),
  ...(sieve.more?.(sql) ?? []),
];

/** The matches in a stretch of the list, and where it ended unless they are the whole page. */
async function readDown(
  sieve: Sieve,
  actor: Actor,
  stretchOf: (sql: CallerSql) => Stretch,
): Promise<{ tasks: StoredTask[]; stoppedAt: string | null }> {
  const sql = new CallerSql(actor);
  const holdsText = sieve.q
    ? `(SELECT ${holdsTextSql(sieve.q, sql)} FROM task_texts x WHERE x.task_id = o.task_id)`
    : 'true';
  const ids = `
    SELECT task_id FROM reached o WHERE ${holdsText} AND ${meetsSql(taskConditions(sieve, sql))}
    LIMIT (SELECT ${sql.add(sieve.limit + 1, 'int4')})`;
  const { tables, lastId } = stretchOf(sql);
  // Each count of words is another statement, and few are worth keeping prepared.
  const run = wordsOf(sieve.q ?? '').length > 2 ? queryOnce : query;
  const rows = await run<StoredTask & { lastId: string | null }>(
    `WITH ${tables}
     SELECT * FROM (SELECT ${lastId} AS "lastId") extent
       LEFT JOIN (${pageSql(ids, sieve, sql)}) page ON true`,
    sql.values,
  );
  const tasks = rows.filter(({ id }) => id !== null);
  return { tasks, stoppedAt: tasks.length > sieve.limit ? null : (rows[0]?.lastId ?? null) };
}

function byTextSql(sieve: Sieve, text: string, sql: CallerSql): string {
  const { queues, sort, cursor, limit } = sieve;
  const keys = keyColumns(sort, 'offers');
  return `
    SELECT DISTINCT ${keys}
    FROM task_texts x, LATERAL (SELECT * FROM offers WHERE task_id = x.task_id OFFSET 0) o
    WHERE x.open AND ${holdsTextSql(text, sql)}
      AND o.principal = ANY (${sql.principals()}) AND o.queue = ANY (${sql.add(queues, 'text[]')})
      AND ${afterCursor(sort, 'offers', cursor, sql)} AND ${sql.mayTakeOffer()}
      AND ${meetsSql(taskConditions(sieve, sql))}
    ORDER BY ${keys} LIMIT ${limit + 1}`;
}

function findRare(sieve: Sieve, actor: Actor): Promise<StoredTask[]> {
  const sql = new CallerSql(actor);
  const statement = sieve.q
    ? byTextSql(sieve, sieve.q, sql)
    : mergeOffersSql({ ...sieve, conditions: taskConditions(sieve, sql) }, sieve.limit + 1, sql);
  return queryOnce(pageSql(`SELECT task_id FROM (${statement}) o`, sieve, sql), sql.values);
}

/** Powers of two keep the statements few. */
const roundUp = (rows: number): number => 2 ** Math.ceil(Math.log2(rows));

/**
 * Up to `limit + 1` matching tasks. Common matches are quickest found by reading down
 * the list, whose first stretch shows how common they are. Whoever may claim a task may open it, so
 * a search sees its values too.
 */
export async function siftOffers(sieve: Sieve, actor: Actor): Promise<StoredTask[]> {
  const wanted = sieve.limit + 1;
  const list = { ...sieve, conditions: [] };
  const rows = roundUp(3 * wanted);
  const { tasks, stoppedAt } = await readDown(sieve, actor, (sql) => nearStretch(list, rows, sql));
  if (!stoppedAt) return tasks;

  const likelyTimes = wanted / tasks.length;
  if (rows * likelyTimes > FURTHEST) return findRare(sieve, actor);
  // The estimate rests on few matches, and falling short costs far more than reading too far.
  const times = Math.ceil(Math.min(5 * likelyTimes, FURTHEST / rows));
  const far = await readDown(sieve, actor, (sql) => farStretch(list, stoppedAt, times, sql));
  return far.stoppedAt ? findRare(sieve, actor) : far.tasks;
}
