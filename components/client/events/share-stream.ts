import { noop } from 'es-toolkit';
import { followStream, type LiveEvent } from './follow-stream';

/**
 * Hears events until `signal` aborts. A browser allows six connections to a server, so the tab
 * that has the lock holds the stream for all. Plain HTTP has no locks, and there each has its own.
 */
export function shareStream(
  userId: string,
  hear: (event: LiveEvent) => void,
  signal: AbortSignal,
): void {
  if (!isSecureContext) return void followStream(hear, signal);

  const name = `baton.events.${userId}`;
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }) => hear(data);
  signal.addEventListener('abort', () => channel.close());
  const tellAll = (event: LiveEvent): void => {
    channel.postMessage(event);
    hear(event);
  };
  navigator.locks.request(name, { signal }, () => followStream(tellAll, signal)).catch(noop);
}
