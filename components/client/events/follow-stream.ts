import { delay, noop } from 'es-toolkit';
import type { EventName } from '@/lib/tasks/events/schemas';
import { apiUrl } from '@/components/client/api/client';

export interface LiveEvent {
  name: EventName | 'message' | 'dropped';
  taskId?: string;
}

const NAMES = ['message', 'resync', 'other', 'started', 'notified', 'alive'] as const;

/** The server says `alive` every 25 seconds. A connection can die without closing. */
const SILENCE_MS = 60_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

/** Resolves when the connection ends, with whether it had opened. */
function connect(tell: (event: LiveEvent) => void, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const source = new EventSource(apiUrl('/events', { extras: true }));
    let opened = false;
    let silence = setTimeout(end, SILENCE_MS);
    function end(): void {
      source.close();
      clearTimeout(silence);
      signal.removeEventListener('abort', end);
      resolve(opened);
    }
    signal.addEventListener('abort', end);
    source.onerror = end;
    source.onopen = () => {
      opened = true;
      tell({ name: 'resync' });
    };
    for (const name of NAMES) {
      source.addEventListener(name, ({ data }) => {
        clearTimeout(silence);
        silence = setTimeout(end, SILENCE_MS);
        tell({ name, taskId: JSON.parse(data).taskId });
      });
    }
  });
}

/** Stays connected until `signal` aborts. EventSource alone gives up on any answer but 200. */
export async function followStream(
  tell: (event: LiveEvent) => void,
  signal: AbortSignal,
): Promise<void> {
  let wait = FIRST_RETRY_MS;
  while (!signal.aborted) {
    const hadOpened = await connect(tell, signal);
    if (hadOpened && !signal.aborted) tell({ name: 'dropped' });
    wait = hadOpened ? FIRST_RETRY_MS : Math.min(wait * 2, LAST_RETRY_MS);
    // Spread out, so that a restarted server is not met by every browser at once.
    await delay(wait * (0.5 + Math.random()), { signal }).catch(noop);
  }
}
