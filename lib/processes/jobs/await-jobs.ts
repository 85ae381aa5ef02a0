import { setTimeout as sleep } from 'node:timers/promises';
import { noop } from 'es-toolkit';
import { listen } from '@/lib/platform/db/notifications';
import { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import { shutdown } from '@/lib/platform/basics/shutdown';
import { selectAvailable, JOBS_CHANNEL } from '@/lib/processes/store/jobs';
import type { ActivateBody, JobFilters } from './schemas';

/** Nothing announces the end of a lease or back-off, and an announcement can be lost. */
const POLL_MS = 1000;

async function isAvailable(filters: JobFilters): Promise<boolean> {
  const parameters = new Parameters();
  const rows = await query(`${selectAvailable(filters, parameters)} LIMIT 1`, parameters.values);
  return rows.length > 0;
}

/** Waits, holding no connection, until a job can be leased or `waitMs` is over. */
export async function awaitJobs(wanted: ActivateBody, hungUp: AbortSignal): Promise<void> {
  if (wanted.waitMs === 0) return;
  const deadline = performance.now() + wanted.waitMs;
  let alarm = new AbortController();
  const wake = (): void => alarm.abort();
  const unsubscribe = await listen(JOBS_CHANNEL, wake);
  const stoppers = [hungUp, shutdown.signal];
  for (const signal of stoppers) signal.addEventListener('abort', wake);
  try {
    while (performance.now() < deadline && !stoppers.some(({ aborted }) => aborted)) {
      alarm = new AbortController();
      if (await isAvailable(wanted)) return;
      const pause = Math.min(POLL_MS, deadline - performance.now());
      await sleep(Math.max(pause, 1), undefined, { signal: alarm.signal }).catch(noop);
    }
  } finally {
    unsubscribe();
    for (const signal of stoppers) signal.removeEventListener('abort', wake);
  }
}
