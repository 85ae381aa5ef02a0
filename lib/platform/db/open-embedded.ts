import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { logger } from '@/lib/platform/logging/logger';
import { isOperatorError, OperatorError } from '@/lib/platform/basics/operator-error';
import type { Database } from './database';
import { createPool } from './pool';
import { lockFolder } from './embedded/lock-folder';
import { PgliteSocket } from './embedded/pglite-socket';
import { prepareCluster } from './embedded/prepare-cluster';
import { startPglite } from './embedded/start-pglite';

/** A start takes much of a second, so while they fail, not every request gets to try one. */
const RESTART_PAUSE_MS = 2000;

/** PGlite behind a pool of one connection, so that transactions take turns. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  let unlock: (() => Promise<void>) | undefined;
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    unlock = await lockFolder(dataDir);
    return await openCluster(path.join(dataDir, 'database'), unlock);
  } catch (error) {
    await unlock?.();
    if (isOperatorError(error)) throw error;
    throw new OperatorError(
      `Cannot open the database in ${dataDir} (${(error as Error).message}). Check DATA_DIR, its permissions and the free disk space.`,
    );
  }
}

async function openCluster(folder: string, unlock: () => Promise<void>): Promise<Database> {
  await prepareCluster(folder);
  let pglite: PGlite | null = await startPglite(folder, onCrash);
  let restart: Promise<PGlite> | null = null;

  function onCrash(): void {
    logger.error('the embedded database crashed and will restart; is the disk full?');
    pglite = restart = null;
  }

  function onFailedRestart(cause: unknown): never {
    setTimeout(() => (restart = null), RESTART_PAUSE_MS).unref();
    const message = 'The embedded database cannot restart; is the disk full?';
    throw Object.assign(new Error(message, { cause }), { code: '57P03' });
  }

  async function startSession(): Promise<PGlite> {
    const running = (pglite ??= await (restart ??= startPglite(folder, onCrash).catch(
      onFailedRestart,
    )));
    // PGlite has one session for life, and a new connection must not inherit the last one's state.
    await running.exec('ROLLBACK; DEALLOCATE ALL');
    return running;
  }

  const stream = (): PgliteSocket => new PgliteSocket(startSession);
  const pool = createPool({ max: 1, user: 'postgres', ssl: false, stream });
  async function close(): Promise<void> {
    await pool.end();
    await pglite?.close();
    await unlock();
  }
  return { pool, url: null, close };
}
