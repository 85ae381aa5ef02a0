import cluster, { type Worker } from 'node:cluster';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { noop, range } from 'es-toolkit';
import { countSiblingsRequests } from '@/lib/api/route/rate-limit';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { packagePath } from '@/lib/platform/basics/package-path';
import { shutdown } from '@/lib/platform/basics/shutdown';
import { logger } from '@/lib/platform/logging/logger';
import { shareMetrics } from '@/lib/platform/metrics/gather-metrics';

/** So that a worker which cannot start, without its database say, doesn't spin. */
const REPLACE_AFTER_MS = 1000;

/** Not `cluster.isWorker`, which is also true under a process manager's own cluster. */
export const isWorker = process.env.BATON_WORKER !== undefined;

const living = (): Worker[] => Object.values(cluster.workers ?? {}).flatMap((one) => one ?? []);

/** In a worker: makes the node's rate limits and metrics take in all of its processes. */
export function joinSiblings(): void {
  countSiblingsRequests();
  shareMetrics(process.env.BATON_WORKER ?? '');
}

function fork(place: number): { isListening: Promise<boolean>; ended: Promise<unknown[]> } {
  const worker = cluster.fork({ BATON_WORKER: place });
  const ended = once(worker.process, 'exit');
  worker.on('error', noop).on('message', (message: object) => {
    for (const other of living()) if (other !== worker) other.send(message, noop);
  });
  const isListening = new Promise<boolean>((resolve) => {
    worker.once('exit', () => resolve(false));
    worker.once('listening', () => {
      logger.info({ worker: place, pid: worker.process.pid }, 'worker started');
      resolve(true);
    });
  });
  return { isListening, ended };
}

async function keepFilled(place: number, first: Promise<unknown[]>): Promise<void> {
  const { signal } = shutdown;
  for (let ended = first; ; ended = fork(place).ended) {
    const [code, killedBy] = await ended;
    // Ctrl+C reaches the workers too, and one may have stopped before the parent has heard it.
    await sleep(REPLACE_AFTER_MS, undefined, { signal }).catch(noop);
    if (signal.aborted) return;
    logger.error({ worker: place, code, signal: killedBy }, 'a worker died, and is replaced');
  }
}

/** Keeps `count` processes serving on one port until the shutdown, and then waits for them. */
export async function runWorkers(count: number, onReady: () => void): Promise<void> {
  if (shutdown.signal.aborted) return;
  // Not through the launcher, which would build again under the others if the source has changed.
  cluster.setupPrimary({ exec: packagePath('dist', 'main.js'), args: ['start'] });
  shutdown.signal.addEventListener('abort', () => living().forEach((one) => one.process.kill()));
  const workers = range(count).map((index) => fork(index + 1));
  const kept = Promise.all(workers.map(({ ended }, index) => keepFilled(index + 1, ended)));
  const started = await Promise.all(workers.map(({ isListening }) => isListening));
  if (!shutdown.signal.aborted && started.includes(false)) {
    shutdown.abort();
    await kept;
    throw new OperatorError('A worker could not start. Its reason is above.');
  }
  if (!shutdown.signal.aborted) onReady();
  await kept;
}
