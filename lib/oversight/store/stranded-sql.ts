import { uniqBy } from 'es-toolkit';
import type { Task } from '@/engine/tasks/task';
import type { Workforce } from '@/engine/tasks/automatic/workforce';
import { clock } from '@/lib/platform/basics/clock';
import type { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import { TASK_COLUMNS } from '@/lib/tasks/store/task-row';
import { taskWithin } from '@/lib/people/store/reach-sql';
import type { Reach } from '@/engine/base/scope';
import { AUDIENCE, GROUP_PREFIX } from './measures';
import { absentSql } from '@/lib/people/store/load-workforce';

/**
 * One task of each audience, and not the backlog. Most audiences are a holder with a group of
 * theirs, and are passed over here; the engine judges the rest.
 */
const SAMPLE_AUDIENCES = `
  SELECT sample.* FROM (
    SELECT audience FROM (
      SELECT audience, holder, admitted FROM audience_tallies
      UNION ALL SELECT DISTINCT ON (audience) audience, holder, admitted FROM task_deltas
      WHERE status = 'open' AND sign > 0 AND audience IS NOT NULL
    ) a WHERE NOT EXISTS (
      SELECT FROM users u
      WHERE u.id = a.holder AND u.active AND u.kind = 'person' AND u.id NOT IN (${absentSql('$1')})
        AND starts_with(a.admitted[1], '${GROUP_PREFIX}') AND substr(a.admitted[1], ${GROUP_PREFIX.length + 1}) = ANY (u.groups)
    ) OFFSET 0
  ) a, LATERAL (
    SELECT ${AUDIENCE} AS audience, t.holder, t.granted, t.queue, t.role, t.instance_id AS "instanceId", t.eligibility,
      t.process_id AS "processId", t.calling_processes AS "callingProcesses"
    FROM tasks t WHERE t.status = 'open' AND ${AUDIENCE} >= a.audience ORDER BY 1 LIMIT 1
  ) sample`;

/** An audience whose tasks are stranded if they exclude all of `lastResorts`. */
export interface Suspect {
  audience: string;
  lastResorts: string[];
}

export async function findSuspects(loading: Promise<Workforce>): Promise<Suspect[]> {
  const [workforce, samples] = await Promise.all([
    loading,
    query<Task & { audience: string }>(SAMPLE_AUDIENCES, [clock.now()]),
  ]);
  return uniqBy(samples, ({ audience }) => audience).flatMap((sample) => {
    const lastResorts = workforce.lastResorts(sample);
    return lastResorts ? [{ audience: sample.audience, lastResorts }] : [];
  });
}

/**
 * SQL for the ids of stranded tasks. `tail` goes after each condition on `tasks t`: more
 * conditions, an order, a limit.
 */
export function strandedIdsSql(suspects: Suspect[], sql: Parameters, tail = ''): string {
  return `
    SELECT found.id
    FROM jsonb_to_recordset(${sql.add(JSON.stringify(suspects), 'jsonb')}) AS s (audience int8, "lastResorts" text[]),
      LATERAL (
        SELECT t.id FROM tasks t
        WHERE t.status = 'open' AND ${AUDIENCE} = s.audience
          AND t.eligibility->'excludedUsers' ?& s."lastResorts" ${tail}
      ) found
    UNION (
      SELECT t.id FROM tasks t
      WHERE t.status = 'open' AND t.holder IS NULL AND t.eligibility->'failed' <> '[]' ${tail}
    )`;
}

export const MOST_PREVIEWED = 10_000;

export const TASKS_OF = `
  SELECT ${TASK_COLUMNS} FROM tasks t
  WHERE t.status = 'open' AND (t.holder = $1 OR t.covering_for = $1) LIMIT ${MOST_PREVIEWED}`;

export const countNewlyStrandedSql = (
  suspects: Suspect[],
  reach: Reach,
  sql: Parameters,
): string => `
  SELECT count(*)::int4 FROM (
    SELECT FROM jsonb_to_recordset(${sql.add(JSON.stringify(suspects), 'jsonb')}) AS s (audience int8, "lastResorts" text[], before text[]), LATERAL (
      SELECT FROM tasks t
      WHERE t.status = 'open' AND ${AUDIENCE} = s.audience AND t.holder IS NULL AND ${taskWithin(reach, sql)}
        AND t.eligibility->'excludedUsers' ?& s."lastResorts"
        AND (t.eligibility->'excludedUsers' ?& s.before) IS NOT TRUE LIMIT ${MOST_PREVIEWED}
    ) found LIMIT ${MOST_PREVIEWED}
  ) capped`;
