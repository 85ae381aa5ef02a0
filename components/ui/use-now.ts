import { useSyncExternalStore } from 'react';

const TICK_MS = 15_000;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

const lastTick = (): number => Date.now() - (Date.now() % TICK_MS);

/** The time in milliseconds, coarsely, so that ages and overdue marks keep up by themselves. */
export function useNow(): number {
  return useSyncExternalStore(subscribe, lastTick, lastTick);
}
