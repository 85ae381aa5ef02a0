import type { Task } from '@/engine/tasks/task';
import type { Workforce } from '@/engine/tasks/workforce';
import type { Parameters } from '@/lib/db/parameters';
import { query } from '@/lib/db/query';

/** Equal for tasks that stand or fall together with the directory. An index holds it. */
const AUDIENCE =
  'task_audience(t.holder, t.granted, t.queue, t.offered_to, t.admitted, t.eligibility)';

const sampleAfter = (condition: string): string => `
  SELECT ${AUDIENCE} AS audience, t.holder, t.granted, t.queue, t.role, t.instance_id AS "instanceId", t.eligibility
  FROM tasks t WHERE t.status = 'open' AND ${condition} ORDER BY 1 LIMIT 1`;

/** Hops along the index, so it reads one task of each audience and not the backlog. */
const SAMPLE_AUDIENCES = `
  WITH RECURSIVE samples AS (
    (${sampleAfter('true')})
    UNION ALL SELECT next.* FROM samples, LATERAL (${sampleAfter(`${AUDIENCE} > samples.audience`)}) next
  ) SELECT * FROM samples`;

/** An audience whose tasks are stranded if they exclude all of `lastResorts`. */
export interface Suspect {
  audience: string;
  lastResorts: string[];
}

export async function findSuspects(workforce: Workforce): Promise<Suspect[]> {
  const samples = await query<Task & { audience: string }>(SAMPLE_AUDIENCES);
  return samples.flatMap((sample) => {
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
