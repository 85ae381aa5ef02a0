import { PLACE_COLUMNS } from '@/lib/processes/store/name-elements';
import { HEADER_TABLES } from '@/lib/processes/store/instances';
import { instanceWithin } from '@/lib/people/store/reach-sql';
import { Parameters } from '@/lib/platform/db/parameters';
import type { Reach } from '@/engine/base/scope';

const MAX_COUNT = 100;
const MAX_TYPES = 100;

// It steps from type to type through the index, so its cost doesn't follow the number of jobs.
export function idleJobsSql(cutOff: Date, reach: Reach, sql: Parameters): string {
  const isOurs =
    reach === 'all'
      ? 'true'
      : `(SELECT ${instanceWithin(reach, sql)} FROM instances i WHERE i.id = jobs.instance_id)`;
  const isIdle = `NOT suspended AND available_at <= ${sql.add(cutOff, 'timestamptz')} AND ${isOurs}`;
  return `
  WITH RECURSIVE types AS (
    SELECT min(type) AS type FROM jobs
    UNION ALL
    SELECT (SELECT min(type) FROM jobs WHERE type > types.type) FROM types WHERE type IS NOT NULL
  ), oldest AS (
    SELECT j.* FROM types, LATERAL (
      SELECT * FROM jobs WHERE type = types.type AND ${isIdle}
      ORDER BY available_at, id LIMIT 1
    ) j ORDER BY j.available_at, j.id LIMIT ${MAX_TYPES}
  )
  SELECT j.type, j.available_at AS since, j.element_id AS "elementId", ${PLACE_COLUMNS},
    (SELECT count(*)::int FROM (
      SELECT FROM jobs WHERE type = j.type AND ${isIdle} LIMIT ${MAX_COUNT}
    ) counted) AS count
  FROM ${HEADER_TABLES} JOIN oldest j ON j.instance_id = i.id
  ORDER BY j.available_at, j.id`;
}
