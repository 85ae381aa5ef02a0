import type { Actor } from '@/engine/actor';
import { query, queryOnce } from '@/lib/db/query';
import type { ListQuery } from '../request-schemas';
import { CallerSql } from './caller-sql';
import { filterConditions, holdsTextSql } from './filters';
import { meetsSql, mergeOffersSql } from './merge-offers';
import { afterCursor, keyColumns } from './orders';

/** How many offers are read one by one to see how common the text is, and then to fill the page. */
const GLANCE = 250;
const STROLL = 3000;

type Search = ListQuery & { q: string; queues: string[] };

const otherConditions = (search: Search, sql: CallerSql): string[] =>
  filterConditions({ ...search, q: undefined, queue: undefined }, sql);

/** The matches among the first `reach` offers, and whether they are the whole page. */
async function walk(
  search: Search,
  actor: Actor,
  reach: number,
): Promise<{ ids: string[]; isWhole: boolean }> {
  const sql = new CallerSql(actor);
  const conditions = otherConditions(search, sql);
  const [found] = await (conditions.length ? queryOnce : query)<{ ids: string[]; read: number }>(
    `WITH reached AS MATERIALIZED (${mergeOffersSql({ ...search, conditions: [] }, reach, sql)})
     SELECT (SELECT count(*)::int4 FROM reached) AS read, ARRAY(
       SELECT task_id FROM reached o
       WHERE (SELECT ${holdsTextSql(search.q, sql)} FROM task_texts x WHERE x.task_id = o.task_id)
         AND ${meetsSql(conditions)}
       LIMIT ${sql.add(search.limit + 1, 'int4')}
     ) AS ids`,
    sql.values,
  );
  const { ids = [], read = 0 } = found ?? {};
  return { ids, isWhole: ids.length > search.limit || read < reach };
}

async function lookUp(search: Search, actor: Actor): Promise<string[]> {
  const { q, queues, sort, cursor, limit } = search;
  const sql = new CallerSql(actor);
  const keys = keyColumns(sort, 'offers');
  const rows = await queryOnce<{ task_id: string }>(
    `SELECT DISTINCT ${keys}
     FROM task_texts x, LATERAL (SELECT * FROM offers WHERE task_id = x.task_id OFFSET 0) o
     WHERE x.open AND ${holdsTextSql(q, sql)}
       AND o.principal = ANY (${sql.principals()}) AND o.queue = ANY (${sql.add(queues, 'text[]')})
       AND ${afterCursor(sort, 'offers', cursor, sql)} AND ${sql.mayTakeOffer()}
       AND ${meetsSql(otherConditions(search, sql))}
     ORDER BY ${keys} LIMIT ${limit + 1}`,
    sql.values,
  );
  return rows.map((row) => row.task_id);
}

/**
 * The ids of up to `limit + 1` claimable tasks that hold a text. Common text is quickest found by
 * reading down the list, and rare text by the trigram index. Whoever may claim a task may open it,
 * so its values count too.
 */
export async function searchOffers(search: Search, actor: Actor): Promise<string[]> {
  let found = await walk(search, actor, GLANCE);
  const isCommon = (found.ids.length / GLANCE) * STROLL > search.limit / 2;
  if (!found.isWhole && isCommon) found = await walk(search, actor, STROLL);
  return found.isWhole ? found.ids : lookUp(search, actor);
}
