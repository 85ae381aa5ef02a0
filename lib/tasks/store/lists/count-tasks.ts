import type { Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { CallerSql, NO_QUEUE } from '../visibility-sql';
import { feedsSql } from './feeds-sql';
import { inFeedSql } from './merge-offers';
import { viewCondition } from './views';
import type { TaskCounts } from '@/lib/tasks/store/schemas';

/** An exact count would cost as much as the backlog is long. */
const CAP = 100;

const COUNTED_VIEWS = ['mine', 'snoozed', 'created', 'escalated'] as const;

const capped = (rows: string): string =>
  `(SELECT count(*)::int4 FROM (${rows} LIMIT ${CAP}) capped)`;

/** A recursive UNION drops repeats as they stream past, where DISTINCT would read every row first. */
const offersIn = (queue: string, sql: CallerSql): string => `
  WITH RECURSIVE distinct_offers AS (
    SELECT o.task_id
    FROM feeds f, LATERAL (
      SELECT o.task_id ${inFeedSql({ sort: 'created' }, sql)}
      ORDER BY o.created_at LIMIT ${CAP}
    ) o WHERE f.queue = ${queue}
    UNION SELECT task_id FROM distinct_offers WHERE false
  ) SELECT FROM distinct_offers`;

export async function countTasks(actor: Actor): Promise<TaskCounts> {
  const sql = new CallerSql(actor);
  const openIn = (view: (typeof COUNTED_VIEWS)[number]): string =>
    `FROM tasks t WHERE t.status = 'open' AND ${viewCondition(view, sql)}`;
  const statement = `
    WITH feeds AS MATERIALIZED (${feedsSql([NO_QUEUE, ...actor.queues], sql)})
    SELECT ${CAP} AS cap,
      ${COUNTED_VIEWS.map((view) => `${capped(`SELECT ${openIn(view)}`)} AS ${view}`)},
      (SELECT min(t.follow_up_at) ${openIn('snoozed')}) AS "nextWakeAt",
      ${capped(offersIn(`'${NO_QUEUE}'`, sql))} AS offered,
      (
        SELECT coalesce(json_agg(json_build_object('id', id, 'name', name, 'count', count) ORDER BY name, id), '[]')
        FROM (
          SELECT q.id, q.name, q.active, ${capped(offersIn('q.id', sql))} AS count
          FROM queues q WHERE q.id = ANY ((SELECT ${sql.add(actor.queues, 'text[]')})::text[]) OFFSET 0
        ) q WHERE active OR count > 0
      ) AS queues`;
  const [counts] = await query<TaskCounts>(statement, sql.values);
  return counts as TaskCounts;
}
