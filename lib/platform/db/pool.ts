import { noop } from 'es-toolkit';
import pg from 'pg';
import { logger } from '@/lib/platform/logging/logger';

const TIMESTAMPTZ = pg.types.builtins.TIMESTAMPTZ;
const parseTime = pg.types.getTypeParser(TIMESTAMPTZ);
const types = new pg.TypeOverrides();
const USUAL_TIME = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(?:\.(\d{1,3}))?\+00$/;
types.setTypeParser(TIMESTAMPTZ, (text: string) => {
  // A page of tasks has hundreds, and going through a Date was much of its cost.
  const [, day, clock, fraction = ''] = USUAL_TIME.exec(text) ?? [];
  if (day) return `${day}T${clock}.${fraction.padEnd(3, '0')}Z`;
  const time: unknown = parseTime(text);
  return time instanceof Date ? time.toISOString() : text;
});

// Prisma's adapter takes every time to be UTC. Compiling a plan takes longer than our queries do.
const SESSION = "SET TIME ZONE 'UTC'; SET jit = off";

/** A pool that replaces lost connections instead of taking the process down with them. */
export function createPool(config: pg.PoolConfig, settings = ''): pg.Pool {
  const pool = new pg.Pool({
    types,
    // Statements begun side by side on one connection go out without waiting for each other.
    pipeline: true,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: 30_000,
    onConnect: async (connection) => {
      // The statement under way fails too, and reports the error.
      connection.on('error', noop);
      await connection.query(`${SESSION}; ${settings}`);
    },
    ...config,
  });
  pool.on('error', (err) => logger.warn({ err }, 'idle database connection lost'));
  return pool;
}

export const endsConnection = (error: unknown): boolean =>
  ['FATAL', 'PANIC'].includes((error as pg.DatabaseError | null)?.severity ?? '');

/** Unlike `pool.query`, keeps the connection and its prepared statements after an SQL error. */
export async function withConnection<Value>(
  pool: pg.Pool,
  work: (connection: pg.PoolClient) => Promise<Value>,
): Promise<Value> {
  const connection = await pool.connect();
  let isLost = false;
  try {
    return await work(connection);
  } catch (error) {
    isLost = endsConnection(error);
    throw error;
  } finally {
    connection.release(isLost);
  }
}

/**
 * Makes the statements begun in this tick leave in one packet. Each packet wakes PostgreSQL, which
 * costs more than a small statement does.
 */
export function sharePacket(connection: pg.PoolClient): void {
  const { stream } = connection.connection;
  stream.cork();
  process.nextTick(() => stream.uncork());
}
