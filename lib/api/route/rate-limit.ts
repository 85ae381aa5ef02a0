import { LRUCache } from 'lru-cache';
import { settings } from '@/lib/platform/settings/settings';
import { singleton } from '@/lib/platform/basics/singleton';
import { Problem } from '@/lib/platform/requests/problem';

const WINDOW_SECONDS = 10;

const windows = singleton(
  'rateWindows',
  () => new LRUCache<string, { endsAt: number; used: number }>({ max: 100_000 }),
);

/** Counts on this node, over a window long enough to let any real burst through. */
export function countRequest(actorId: string): void {
  const now = performance.now();
  let window = windows.get(actorId);
  if (!window || window.endsAt <= now) {
    window = { endsAt: now + WINDOW_SECONDS * 1000, used: 0 };
    windows.set(actorId, window);
  }
  const { RATE_LIMIT } = settings();
  if (++window.used <= RATE_LIMIT * WINDOW_SECONDS) return;
  throw new Problem(
    'rate_limited',
    `Send at most ${RATE_LIMIT} requests a second. Wait ${WINDOW_SECONDS} seconds, then go on.`,
  );
}
