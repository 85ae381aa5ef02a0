import { queryOnce } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import type { DeliveriesQuery, Delivery } from './schemas';

/** Those that were given up, and those that are waiting out a failure. */
export const FAILING = "status <> 'delivered' AND last_error IS NOT NULL";

const LIST_DELIVERIES = `
  SELECT m.id, d.id AS "distributorId", d.name AS "distributorName", NOT d.active AS paused,
    m.message->>'type' AS type,
    m.task_id AS "taskId", m.message#>>'{data,to}' AS "to", m.status, m.attempts, m.last_error AS "lastError",
    m.created_at AS "createdAt", CASE WHEN m.status = 'pending' THEN m.run_at END AS "nextAttemptAt"
  FROM deliveries m JOIN distributors d ON d.id = m.distributor_id
  WHERE ($1::text IS NULL OR m.status = $1 OR ($1 = 'failing' AND ${FAILING}))
    AND ($2::int8 IS NULL OR m.id < $2)
  ORDER BY m.id DESC LIMIT $3`;

export async function listDeliveries({
  status,
  limit,
  cursor,
}: DeliveriesQuery): Promise<Page<Delivery>> {
  const rows = await queryOnce<Delivery>(LIST_DELIVERIES, [
    status,
    readCursor(cursor, rowId),
    limit + 1,
  ]);
  return toPage(rows, limit, ({ id }) => id);
}
