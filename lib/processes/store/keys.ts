import { query } from '@/lib/platform/db/query';

/** SQL for "starts with", as a range that an index serves. No key holds a character above `~`. */
export const startsWith = (column: string, prefix: string): string =>
  `${column} >= ${prefix} COLLATE "C" AND ${column} < ${prefix} || '~' COLLATE "C"`;

type Table = 'instance_parts' | 'timers' | 'jobs' | 'subscriptions' | 'incidents';

/** Deletes an instance's rows that have one of the keys or prefixes. With none it costs nothing. */
export async function deleteByKey(
  table: Table,
  instanceId: string,
  keys: string[],
  prefixes: string[],
): Promise<void> {
  const sql = `DELETE FROM ${table} WHERE instance_id = $1`;
  if (keys.length > 0) await query(`${sql} AND key = ANY ($2)`, [instanceId, keys]);
  for (const prefix of prefixes) {
    await query(`${sql} AND ${startsWith('key', '$2::text')}`, [instanceId, prefix]);
  }
}
