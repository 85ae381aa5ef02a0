import pg from 'pg';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import type { Database } from './database';
import { createPool } from './pool';

export async function openPostgres(url: string, poolSize: number): Promise<Database> {
  await checkReachable(url);
  const pool = createPool({
    connectionString: url,
    max: poolSize,
    application_name: 'baton',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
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
