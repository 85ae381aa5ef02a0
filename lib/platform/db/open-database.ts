import pg from 'pg';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { settings, type Settings } from '@/lib/platform/settings/settings';
import { database, opened, type Database } from './database';
import { stopListening } from './notifications';
import { createPool } from './pool';

/** Far above what any slice of work takes. They free a case that a frozen node or a stray session holds. */
const TIMEOUTS = `SET lock_timeout = '30s'; SET statement_timeout = '120s';
  SET idle_in_transaction_session_timeout = '60s'`;

async function openPostgres(url: string, poolSize: number): Promise<Database> {
  await checkReachable(url);
  const pool = createPool(
    {
      connectionString: url,
      max: poolSize,
      application_name: 'baton',
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    },
    TIMEOUTS,
  );
  return { pool, url, close: () => pool.end() };
}

async function checkReachable(connectionString: string): Promise<void> {
  let place = '';
  try {
    const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
    place = ` at ${client.host}:${client.port}`;
    await client.connect();
    await client.end();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      `Cannot reach PostgreSQL${place} (${message || code}). Check DATABASE_URL, and that the server is running.`,
    );
  }
}

export type DatabaseLocation = Pick<Settings, 'DATABASE_URL' | 'DATA_DIR' | 'DATABASE_POOL_SIZE'>;

/** Opens this process's database, without migrating it. */
export async function openDatabase(location: DatabaseLocation = settings()): Promise<void> {
  if (location.DATABASE_URL) {
    opened.database = await openPostgres(location.DATABASE_URL, location.DATABASE_POOL_SIZE);
  } else {
    const { openEmbedded } = await import('./open-embedded');
    opened.database = await openEmbedded(location.DATA_DIR);
  }
}

export async function closeDatabase(): Promise<void> {
  if (!opened.database) return;
  await stopListening();
  await database().close();
  opened.database = undefined;
}
