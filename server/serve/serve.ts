import { allChores } from '@/lib/installation/chores/all-chores';
import { startChores } from '@/lib/platform/chores/start-chores';
import { closeDatabase, openDatabase } from '@/lib/platform/db/open-database';
import { flushHints } from '@/lib/tasks/store/hints/publish';
import { logger } from '@/lib/platform/logging/logger';
import { packagePath } from '@/lib/platform/basics/package-path';
import { settings } from '@/lib/platform/settings/settings';
import { prepareApp } from '@/scripts/launcher/prepare.js';
import { openControlSocket } from '../local/control-socket';
import { openHttpServer } from './http-server';
import { prepareData } from './prepare-data';
import { startNext } from './start-next';
import { watchForStop } from './watch-for-stop';

/** Serves until SIGTERM or SIGINT, then finishes what is under way. */
export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const { LOG_LEVEL, PUBLIC_URL, DATABASE_URL, DATA_DIR } = settings();
  logger.level = LOG_LEVEL;
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production' });
  if (!dev) await prepareApp(packagePath());

  const stopping = watchForStop();
  await openDatabase();
  try {
    const server = await openHttpServer();
    const notes = await prepareData();
    server.serveWith(await startNext(server.listener, dev));
    const closeControl = DATABASE_URL ? undefined : await openControlSocket(DATA_DIR);
    const stopChores = startChores(allChores);
    const place = DATABASE_URL ? 'PostgreSQL' : DATA_DIR;
    console.log(
      ['', `Baton is ready at ${PUBLIC_URL}`, `Its data is in ${place}.`, ...notes, ''].join('\n'),
    );

    await stopping;
    logger.info('stopping');
    giveUpAfter(25_000);
    await Promise.all([server.drain(), stopChores(), closeControl?.()]);
    flushHints();
  } finally {
    await closeDatabase();
  }
  logger.info('stopped');
}

/** Whatever is cut off then is rolled back, as after a crash. */
function giveUpAfter(ms: number): void {
  setTimeout(() => {
    logger.error('stopped with work still under way');
    process.exit(1);
  }, ms).unref();
}
