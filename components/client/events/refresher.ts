import type { Query, QueryClient } from '@tanstack/react-query';
import { delay } from 'es-toolkit';
import { EVERY_TASK, partOf } from './stale-parts';

async function refresh(client: QueryClient, parts: Set<string>): Promise<void> {
  const predicate = ({ queryKey }: Query): boolean => {
    const part = partOf(queryKey);
    return parts.has(part) || (part.startsWith('task:') && parts.has(EVERY_TASK));
  };
  // An answer under way may be older than the event, and cancelling it could starve a busy list.
  await client.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false });
  // A refetch would overwrite what a claim or release has predicted.
  while (client.isMutating({ mutationKey: ['holding'] })) await delay(50);
  await client.invalidateQueries({ predicate });
}

/** Refetches parts of the cache: at once when idle, else one round after another with a pause. */
export function createRefresher(client: QueryClient, pauseMs: number): (parts?: string[]) => void {
  let stale = new Set<string>();
  let isRunning = false;

  async function run(): Promise<void> {
    isRunning = true;
    while (stale.size) {
      // Events that were sent together arrive one by one.
      await delay(10);
      const parts = stale;
      stale = new Set();
      await refresh(client, parts);
      await delay(pauseMs);
    }
    isRunning = false;
  }

  return (parts = []) => {
    for (const part of parts) stale.add(part);
    if (!isRunning) void run();
  };
}
