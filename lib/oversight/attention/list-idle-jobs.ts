import { hasAccess, type Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import {
  nameElements,
  PLACE_COLUMNS,
  type AtElement,
} from '@/lib/processes/instances/name-elements';
import { HEADER_TABLES } from '@/lib/processes/store/instance-rows';
import type { IdleJobs } from './schemas';

const IDLE_MS = 15 * 60_000;
const MAX_COUNT = 100;
const MAX_TYPES = 100;

// It steps from type to type through the index, so its cost doesn't follow the number of jobs.
const IDLE = `
  WITH RECURSIVE types AS (
    SELECT min(type) AS type FROM jobs
    UNION ALL
    SELECT (SELECT min(type) FROM jobs WHERE type > types.type) FROM types WHERE type IS NOT NULL
  ), oldest AS (
    SELECT j.* FROM types, LATERAL (
      SELECT * FROM jobs WHERE type = types.type AND available_at <= $1
      ORDER BY available_at, id LIMIT 1
    ) j ORDER BY j.available_at, j.id LIMIT ${MAX_TYPES}
  )
  SELECT j.type, j.available_at AS since, j.element_id AS "elementId", ${PLACE_COLUMNS},
    (SELECT count(*)::int FROM (
      SELECT FROM jobs WHERE type = j.type AND available_at <= $1 LIMIT ${MAX_COUNT}
    ) counted) AS count
  FROM ${HEADER_TABLES} JOIN oldest j ON j.instance_id = i.id
  ORDER BY j.available_at, j.id`;

/** The types of job that have been on offer for 15 minutes with no worker taking them (rule V6). */
export async function listIdleJobs(manager: Actor): Promise<IdleJobs[]> {
  const cutOff = new Date(clock.ms() - IDLE_MS);
  const rows = await query<Omit<IdleJobs, 'elementName'> & AtElement>(IDLE, [cutOff]);
  const showsTypes = hasAccess(manager, 'admin');
  return nameElements(rows.map((row) => ({ ...row, type: showsTypes ? row.type : null })));
}
