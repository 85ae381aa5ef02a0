import type { CallerSql } from '../visibility-sql';
import { feedsSql } from './feeds-sql';
import { inFeedSql, mergeOffersSql, type OfferList } from './merge-offers';
import { keyColumns } from './orders';

/** By chance, a feed may have this many offers too few in the near stretch. */
const ALLOWANCE = 3;

/** The start of a list, with no offer left out. */
export interface Stretch {
  /** Common table expressions. The one named `reached` has the offers' sort keys, in order. */
  tables: string;
  /** The task id of its last offer, or null if the list ends within it. */
  lastId: string;
}

export const nearStretch = (list: OfferList, rows: number, sql: CallerSql): Stretch => ({
  tables: `reached AS MATERIALIZED (${mergeOffersSql(list, rows, sql)})`,
  lastId: `(SELECT task_id FROM reached OFFSET ${rows - 1})`,
});

/**
 * About `times` as long as the near stretch. An exact merge that far would read ten times what it
 * keeps, so each feed is read in proportion to its part in the near stretch, and the stretch ends
 * where the first of them was left off. If `nearLastId` was claimed meanwhile, it is only shorter.
 */
export function farStretch(
  list: OfferList,
  nearLastId: string,
  times: number,
  sql: CallerSql,
): Stretch {
  const keys = keyColumns(list.sort, 'offers');
  const inFeed = inFeedSql(list, sql);
  const tables = `
    near_end AS MATERIALIZED (
      SELECT ${keys} FROM offers o WHERE o.task_id = ${sql.add(nearLastId, 'int8')} LIMIT 1
    ), taken AS MATERIALIZED (
      SELECT o.* FROM (${feedsSql(list.queues, sql)}) f, LATERAL (
        SELECT (count(*) + ${ALLOWANCE}) * ${sql.add(times, 'int4')} AS depth
        ${inFeed} AND (${keys}) <= (${keys.map((key) => `(SELECT ${key} FROM near_end o)`)})
      ) share, LATERAL (
        SELECT ${keys}, row_number() OVER (ORDER BY ${keys} ROWS UNBOUNDED PRECEDING) = depth AS is_last
        ${inFeed} ORDER BY ${keys} LIMIT depth
      ) o
    ), far_end AS MATERIALIZED (
      SELECT ${keys} FROM taken o WHERE is_last ORDER BY ${keys} LIMIT 1
    ), reached AS MATERIALIZED (
      SELECT DISTINCT ${keys} FROM taken o
      WHERE ((${keys}) <= (SELECT * FROM far_end)) IS NOT FALSE ORDER BY ${keys}
    )`;
  return { tables, lastId: '(SELECT task_id FROM far_end)' };
}
