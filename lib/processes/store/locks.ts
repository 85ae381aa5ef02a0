import { query } from '@/lib/platform/db/query';

/**
 * Makes publishing and subscribing take turns until the commit. All the names of a key share its
 * lock, so two pools that answer each other need only one; and keys share 1,024 locks, which
 * PostgreSQL has room for however many items wait.
 */
export const lockKeys = (keys: (string | null)[]): Promise<unknown> =>
  query(
    `SELECT pg_advisory_xact_lock(hashtext('baton.messages'), slot) FROM (
       SELECT DISTINCT hashtext(coalesce(key, '')) & 1023 AS slot FROM unnest($1::text[]) AS key ORDER BY 1) slots`,
    [keys],
  );

export const LOCK_ROOTS = `SELECT FROM instances WHERE id = ANY (ARRAY(SELECT root_id FROM instances WHERE id = ANY ($1)))
             ORDER BY id FOR NO KEY UPDATE`;
