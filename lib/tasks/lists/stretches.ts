import type { CallerSql } from './caller-sql';
import { feedsSql } from './feeds-sql';
import { inFeedSql, mergeOffersSql, type OfferList } from './merge-offers';
import { keyColumns } from './orders';

/** By chance, a feed may have this many offers too few in the near stretch. */
const ALLOWANCE = 3;

/** The start of a list, with no offer left out. */
export interface Stretch {
  /** Common table expressions. The one named `reached` has the offers' sort keys, in order. */
  tables: string;
  /** Whether the list ends within it. */
  isAll: string;
}

export const nearStretch = (list: OfferList, rows: number, sql: CallerSql): Stretch => ({
  tables: `reached AS MATERIALIZED (${mergeOffersSql(list, rows, sql)})`,
  isAll: `(SELECT count(*) < ${rows} FROM reached)`,
});

/**
 * About `times` as long as the near stretch of `rows`. An exact merge that far would read ten times
 * what it keeps, so each feed is read in proportion to its part in the near stretch, and the
 * stretch ends where the first of them was left off.
 */
export function farStretch(list: OfferList, rows: number, times: number, sql: CallerSql): Stretch {
  const keys = keyColumns(list.sort, 'offers');
  const inFeed = inFeedSql(list, sql);
  const tables = `
    near_end AS MATERIALIZED (
      SELECT * FROM (${mergeOffersSql(list, rows, sql)}) o ORDER BY ${keys.map((key) => `${key} DESC`)} LIMIT 1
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
  return { tables, isAll: 'NOT EXISTS (SELECT FROM far_end)' };
}
