import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { logger } from '@/lib/platform/logging/logger';
import { shutdown } from '@/lib/platform/basics/shutdown';

const BATCH = 50;

/** After this long, a row whose node died or whose firing failed is tried again. */
export const LEASE_MS = 30_000;

/**
 * Leases the due rows of a table, and fires each in a transaction of its own, so that a bad one
 * holds up no other. A lease only spares work: `fire` must take effect once without it.
 */
export async function workOffDue<Row>(
  { table, id, columns }: { table: string; id: string; columns: string },
  fire: (row: Row) => Promise<unknown>,
): Promise<void> {
  const lease = `WITH due AS (
      SELECT ${id}, run_at AS due FROM ${table} WHERE run_at <= $1
      ORDER BY run_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
    ), leased AS (
      UPDATE ${table} SET run_at = $2 WHERE (${id}) IN (SELECT ${id} FROM due) RETURNING *
    ) SELECT ${columns} FROM leased JOIN due USING (${id}) ORDER BY due`;
  const now = clock.now();
  let rows: Row[];
  do {
    rows = await query<Row>(lease, [now, new Date(clock.ms() + LEASE_MS)]);
    for (const row of rows) {
      await transaction(() => fire(row)).catch((err: unknown) =>
        logger.error({ err, row }, 'a timer failed, and will be tried again'),
      );
    }
  } while (rows.length === BATCH && !shutdown.signal.aborted);
}
