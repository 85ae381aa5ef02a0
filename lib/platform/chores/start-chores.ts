import { setTimeout as sleep } from 'node:timers/promises';
import { noop } from 'es-toolkit';
import { logger } from '@/lib/platform/logging/logger';
import { metrics } from '@/lib/platform/metrics/metrics';
import type { Chore } from './chore';

/** Repeats each chore until the returned function is called, which waits for runs under way. */
export function startChores(chores: Chore[]): () => Promise<void> {
  const stopping = new AbortController();
  // A signal each, because Node warns about more than ten listeners on one.
  const loops = chores.map((chore) => repeat(chore, AbortSignal.any([stopping.signal])));
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}

async function repeat(chore: Chore, signal: AbortSignal): Promise<void> {
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    try {
      await chore.run();
      metrics.choreRuns.inc({ chore: chore.name, outcome: 'done' });
      if (lastFailure) logger.info({ chore: chore.name }, 'chore recovered');
      lastFailure = undefined;
    } catch (err) {
      metrics.choreRuns.inc({ chore: chore.name, outcome: 'failed' });
      // While the database is away, every run fails in the same way.
      if (String(err) !== lastFailure) logger.error({ chore: chore.name, err }, 'chore failed');
      lastFailure = String(err);
    }
    await sleep(chore.everyMs, undefined, { signal }).catch(noop);
  }
}
