import { writeBehind } from '@/lib/platform/db/write-behind';

/** SQL for "starts with", as a range that an index serves. No key holds a character above `~`. */
export const startsWith = (column: string, prefix: string): string =>
  `${column} >= ${prefix} COLLATE "C" AND ${column} < ${prefix} || '~' COLLATE "C"`;

/** Writes to an instance's rows that have one of the keys or prefixes. With none it costs nothing. */
export async function forKeys(
  sql: (matches: (column: string) => string) => string,
  instanceId: string,
  keys: string[],
  prefixes: string[],
): Promise<void> {
  if (keys.length > 0)
    await writeBehind(
      sql((column) => `${column} = ANY ($2)`),
      [instanceId, keys],
    );
  for (const prefix of prefixes)
    await writeBehind(
      sql((column) => startsWith(column, '$2::text')),
      [instanceId, prefix],
    );
}

export const deleteByKey = (
  table: 'instance_parts' | 'timers' | 'jobs' | 'subscriptions' | 'incidents' | 'incident_repeats',
  instanceId: string,
  keys: string[],
  prefixes: string[],
): Promise<void> =>
  forKeys(
    (matches) => `DELETE FROM ${table} WHERE instance_id = $1 AND ${matches('key')}`,
    instanceId,
    keys,
    prefixes,
  );
