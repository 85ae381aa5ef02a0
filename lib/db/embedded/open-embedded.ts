import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import type { Database } from '../database';
import { createPool } from '../pool';
import { lockFolder } from './lock-folder';
import { PgliteSocket } from './pglite-socket';
import { startPglite } from './start-pglite';

/** PGlite behind a pool of one connection, so that transactions take turns. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  const pglite = await startPglite(path.join(dataDir, 'database')).catch(async (error: unknown) => {
    await unlock();
    throw error;
  });

  /** PGlite has one session for life, and a new connection must not inherit the last one's state. */
  async function startSession(): Promise<PGlite> {
    await pglite.exec('ROLLBACK; DEALLOCATE ALL');
    return pglite;
  }

  const pool = createPool({
    max: 1,
    user: 'postgres',
    ssl: false,
    stream: () => new PgliteSocket(startSession),
  });
  return {
    pool,
    url: null,
    async close() {
      await pool.end();
      await pglite.close();
      await unlock();
    },
  };
}
