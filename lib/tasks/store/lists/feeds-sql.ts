import type { CallerSql } from '../visibility-sql';

/**
 * SQL for the caller's feeds in these queues: each `(principal, queue)` that has offers. It hops
 * along the index, because few of the pairs of 50 groups and 10 queues exist.
 */
export function feedsSql(queues: string[], sql: CallerSql): string {
  // Hidden in subqueries, the lengths of the lists can't tempt PostgreSQL to plan each call anew.
  const sorted = `ARRAY(SELECT unnest((SELECT ${sql.add(queues, 'text[]')})) COLLATE "C" ORDER BY 1)`;
  const firstFrom = (place: string): string => `(
    SELECT o.queue FROM offers o WHERE o.principal = hops.principal AND o.queue >= queues[${place}]
    ORDER BY o.queue LIMIT 1
  )`;
  return `
    WITH RECURSIVE found AS (
      SELECT principal, queues, ${firstFrom('1')} AS queue
      FROM (SELECT unnest((SELECT ${sql.principals()})) COLLATE "C", ${sorted}) hops (principal, queues)
      UNION ALL
      SELECT principal, queues, ${firstFrom('width_bucket(hops.queue, queues) + 1')}
      FROM found hops WHERE queue IS NOT NULL
    ) SELECT principal, queue FROM found WHERE queue = ANY (queues)`;
}
