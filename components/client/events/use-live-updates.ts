import { focusManager, useQueryClient } from '@tanstack/react-query';
import { useEffect, useSyncExternalStore } from 'react';
import { useMe } from '@/components/client/api/use-me';
import type { LiveEvent } from './follow-stream';
import { createRefresher } from './refresher';
import { shareStream } from './share-stream';
import { staleParts } from './stale-parts';

const SOON_MS = 400;
const LATER_MS = 3000;
/** An event is only a hint, and one is lost if its node dies just after the commit. */
const POLL_MS = 2 * 60 * 1000;

const isVisible = (): boolean => focusManager.isFocused();

/** Keeps what is on screen current. A hidden tab rests, and React Query refetches on its return. */
export function useLiveUpdates(): void {
  const client = useQueryClient();
  const { id } = useMe();
  const visible = useSyncExternalStore(focusManager.subscribe, isVisible, () => false);

  useEffect(() => {
    if (!visible) return;
    const refreshSoon = createRefresher(client, SOON_MS);
    const refreshLater = createRefresher(client, LATER_MS);
    const hear = (event: LiveEvent): void => {
      const { soon, later } = staleParts(event);
      refreshSoon(soon);
      refreshLater(later);
    };
    const stop = new AbortController();
    shareStream(id, hear, stop.signal);
    const poll = setInterval(() => hear({ name: 'resync' }), POLL_MS);
    return () => {
      stop.abort();
      clearInterval(poll);
    };
  }, [client, id, visible]);
}
