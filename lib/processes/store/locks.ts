import { waitInLine } from '@/lib/platform/db/lines';
import { query } from '@/lib/platform/db/query';

// The order is cases by their root's id, then message keys, then anything of those cases. A case is
// locked by its root's row alone, and once: locking a row twice in one statement can deadlock.

const ROOTS =
  'SELECT FROM instances WHERE id = ANY (ARRAY(SELECT root_id FROM instances WHERE id = ANY ($1)))';

const TRY_CASE = `SELECT i.root_id AS "rootId",
    EXISTS (SELECT FROM instances root WHERE root.id = i.root_id FOR NO KEY UPDATE SKIP LOCKED) AS "isOurs"
  FROM instances i WHERE i.id = $1`;

export const lockCases = (instanceIds: string[]): Promise<unknown> =>
  query(`${ROOTS} ORDER BY id FOR NO KEY UPDATE`, [instanceIds]);

/** Locks the case of an instance, and says whether that took a wait. */
export async function lockCase(instanceId: string): Promise<boolean> {
  const [row] = await query<{ rootId: string; isOurs: boolean }>(TRY_CASE, [instanceId]);
  if (!row || row.isOurs) return false;
  await waitInLine(`case ${row.rootId}`, () => lockCases([instanceId]));
  return true;
}

/**
 * Makes publishing and subscribing take turns until the commit. All the names of a key share its
 * lock, so two pools that answer each other need only one; and keys share 1,024 locks, which
 * PostgreSQL has room for however many items wait.
 */
export const lockKeys = (keys: string[]): Promise<unknown> =>
  query('SELECT lock_message_keys($1)', [keys]);

/**
 * For cases and keys that a transaction comes to out of their order. It gets all of them or none,
 * and gives up long before PostgreSQL would look for a deadlock.
 */
export async function lockBriefly(instanceIds: string[], keys: string[] = []): Promise<boolean> {
  const [row] = await query<{ got: boolean }>('SELECT lock_briefly($1, $2) AS got', [
    instanceIds,
    keys,
  ]);
  return row?.got ?? false;
}
