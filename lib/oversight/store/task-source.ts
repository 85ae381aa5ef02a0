import { queryOnce } from '@/lib/platform/db/query';
import { ALL_WORK, WORK } from '@/lib/tasks/store/find-work';
import { COMPLETION_SUBJECTS, HANDLING, IS_ON_TIME, WAITING } from './measures';
import { EXACT_LIMIT, MOST_FIRST, type Period, type Scope, type Source } from './report-source';

// Spelt as the index spells it.
const COMPLETED = `
  tasks t WHERE t.status = 'completed'
    AND coalesce(t.closed_at, 'infinity') >= $1 AND coalesce(t.closed_at, 'infinity') < $2`;

const completions = ({ by }: Scope): string => `(
  SELECT ${COMPLETION_SUBJECTS[by]}, 1, ${WAITING}, ${HANDLING}, ${IS_ON_TIME} FROM ${COMPLETED}
    AND ('${ALL_WORK}' = ANY ($4) OR (${WORK} = ANY ($4)) IS TRUE)
) c (key, element, completed, waiting, handling, is_on_time)`;

const spread = (column: string): string => `json_build_object(
  'median', percentile_cont(0.5) WITHIN GROUP (ORDER BY ${column}),
  'p90', percentile_cont(0.9) WITHIN GROUP (ORDER BY ${column})
) AS ${column}`;

// The quarter-hours wholly inside the period usually settle it, with no task read.
const BEYOND_LIMIT = `
  SELECT FROM flow_tallies WHERE work = '${ALL_WORK}' AND at >= $1 AND at <= $2::timestamptz - interval '15 minutes'
  HAVING sum(completed) > ${EXACT_LIMIT}
  UNION ALL (SELECT FROM ${COMPLETED} ORDER BY coalesce(t.closed_at, 'infinity') OFFSET ${EXACT_LIMIT} LIMIT 1)
  LIMIT 1`;

export async function isSmall({ from, before }: Period): Promise<boolean> {
  const beyond = await queryOnce(BEYOND_LIMIT, [from, before]);
  return beyond.length === 0;
}

/** Exact, from the tasks themselves. */
export const taskSource: Source = {
  rank: (scope) =>
    queryOnce(
      `SELECT key, element FROM ${completions(scope)}
       WHERE key = coalesce($3, key) GROUP BY 1, 2 ${MOST_FIRST}`,
      [scope.from, scope.before, scope.key, scope.work],
    ),
  measure: (scope, subjects) =>
    queryOnce(
      `SELECT key, element, count(*)::int4 AS completed, ${spread('waiting')}, ${spread('handling')},
         count(*) FILTER (WHERE is_on_time)::int4 AS "onTime", count(*) FILTER (WHERE NOT is_on_time)::int4 AS late
       FROM ${completions(scope)}
       WHERE (key, element) IN (SELECT * FROM jsonb_to_recordset($3) AS s (key text, element text))
       GROUP BY 1, 2 ${MOST_FIRST}`,
      [scope.from, scope.before, JSON.stringify(subjects), scope.work],
    ),
};
