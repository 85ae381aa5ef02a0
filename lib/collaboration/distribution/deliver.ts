import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { logger } from '@/lib/platform/logging/logger';
import { singleton } from '@/lib/platform/basics/singleton';
import { attemptDelivery, type Leased } from './attempt-delivery';
import { SEND_TIMEOUT_MS } from './distributor';
import { inBatches } from './in-batches';

const AT_ONCE = 8;
/** How long a dead node's deliveries wait. A mail server gets the timeout anew for each step. */
const LEASE_MS = { webhook: 2 * SEND_TIMEOUT_MS, email: 6 * SEND_TIMEOUT_MS };

interface Receiver {
  id: string;
  kind: Leased['kind'];
}

const FIND_BUSY = `
  SELECT id, kind FROM distributors d WHERE active AND EXISTS (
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
async function sendBatch({ id, kind }: Receiver): Promise<boolean> {
  const now = clock.ms();
  const batch = await query<Leased>(LEASE, [id, new Date(now), new Date(now + LEASE_MS[kind])]);
  return (await Promise.all(batch.map(attemptDelivery))).includes(true);
}

async function sendAll(receiver: Receiver): Promise<void> {
  busy.add(receiver.id);
  try {
    await inBatches(() => sendBatch(receiver));
  } catch (err) {
    logger.error({ err, distributorId: receiver.id }, 'deliveries could not be sent');
  } finally {
    busy.delete(receiver.id);
  }
}

/** Starts sending to each distributor by itself, so that a slow one holds up no other. */
export async function startDeliveries(): Promise<Promise<void>[]> {
  const found = await query<Receiver>(FIND_BUSY, [clock.now()]);
  return found.filter(({ id }) => !busy.has(id)).map(sendAll);
}
