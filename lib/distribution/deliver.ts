import { query } from '@/lib/db/query';
import { logger } from '@/lib/operations/logger';
import { singleton } from '@/lib/singleton';
import { attemptDelivery, type Leased } from './attempt-delivery';
import { inBatches } from './in-batches';

const AT_ONCE = 8;
const LEASE_MS = 60_000;

const FIND_BUSY = `
  SELECT id FROM distributors d WHERE active AND EXISTS (
    SELECT FROM deliveries WHERE distributor_id = d.id AND status = 'pending' AND run_at <= $1)`;

// A message waits behind an earlier one about the same task.
const LEASE = `
  WITH due AS MATERIALIZED (
    SELECT id FROM deliveries m
    WHERE distributor_id = $1 AND status = 'pending' AND run_at <= $2 AND NOT EXISTS (
      SELECT FROM deliveries earlier
      WHERE earlier.task_id = m.task_id AND earlier.id < m.id
        AND earlier.distributor_id = m.distributor_id AND earlier.status = 'pending' OFFSET 0)
    ORDER BY run_at, id LIMIT ${AT_ONCE} FOR UPDATE SKIP LOCKED
  )
  UPDATE deliveries m SET run_at = $3, attempts = attempts + 1
  FROM due, distributors d WHERE m.id = due.id AND d.id = $1 AND d.active
  RETURNING m.id, m.message_id AS "messageId", m.message, m.created_at AS "createdAt", m.attempts,
    d.kind, d.target, d.secret`;

/** The distributors that this node is sending to. */
const busy = singleton('busyDistributors', () => new Set<string>());

/** False when nothing arrived, so that a dead receiver gets a few tries a second and no more. */
async function sendBatch(distributorId: string): Promise<boolean> {
  const now = Date.now();
  const batch = await query<Leased>(LEASE, [
    distributorId,
    new Date(now),
    new Date(now + LEASE_MS),
  ]);
  return (await Promise.all(batch.map(attemptDelivery))).includes(true);
}

async function sendAll(distributorId: string): Promise<void> {
  busy.add(distributorId);
  try {
    await inBatches(() => sendBatch(distributorId));
  } catch (err) {
    logger.error({ err, distributorId }, 'deliveries could not be sent');
  } finally {
    busy.delete(distributorId);
  }
}

/** Starts sending to each distributor by itself, so that a slow one holds up no other. */
export async function startDeliveries(): Promise<Promise<void>[]> {
  const found = await query<{ id: string }>(FIND_BUSY, [new Date()]);
  return found.filter(({ id }) => !busy.has(id)).map(({ id }) => sendAll(id));
}
