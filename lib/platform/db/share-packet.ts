import type pg from 'pg';

/**
 * Makes the statements begun in this tick leave in one packet. Each packet wakes PostgreSQL, which
 * costs more than a small statement does.
 */
export function sharePacket(connection: pg.PoolClient): void {
  const { stream } = connection.connection;
  stream.cork();
  process.nextTick(() => stream.uncork());
}
