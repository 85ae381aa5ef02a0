import { once } from 'node:events';
import type { RequestListener, Server } from 'node:http';
import { allChores } from '@/lib/installation/chores/all-chores';
import { shutdown } from '@/lib/platform/basics/shutdown';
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

/** Resolves when the server is asked to stop. */
function watchForStop(): Promise<unknown> {
  // Not `once`: Ctrl+C arrives twice, from the terminal and from npm.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => shutdown.abort());

  // npx passes SIGTERM to a shell between us, which dies without passing it on.
  if (process.env.npm_lifecycle_event === 'npx') {
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && shutdown.abort(), 500).unref();
  }
  return once(shutdown.signal, 'abort');
}

async function startNext(httpServer: Server, dev: boolean): Promise<RequestListener> {
  // Loaded only now, because React chooses its build by NODE_ENV as it loads.
  const { default: next } = await import('next');
  const { HOST: hostname, PORT: port } = settings();
  const app = next({ dev, dir: packagePath(), hostname, port, httpServer });
  await app.prepare();
  return app.getRequestHandler();
}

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
