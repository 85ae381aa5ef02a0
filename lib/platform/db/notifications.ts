import { singleton } from '@/lib/platform/basics/singleton';
import { database, isEmbedded, type Database } from './database';
import { Listener } from './listener';
import { query } from './query';
import { afterCommit } from './transaction';

const listeners = singleton('listeners', () => new WeakMap<Database, Listener>());

/**
 * Tells every node, this one included, once the surrounding transaction has committed: a NOTIFY
 * inside it would make all commits queue. It is a hint that can be lost, of under 8,000 bytes.
 */
export function notify(channel: string, payload = ''): void {
  afterCommit(() =>
    isEmbedded()
      ? listener().deliver(channel, payload)
      : query('SELECT pg_notify($1, $2)', [channel, payload]),
  );
}

/** Resolves, once subscribed, to a function that unsubscribes. `onReconnect` means that some were missed. */
export function listen(
  channel: string,
  handler: (payload: string) => void,
  onReconnect?: () => void,
): Promise<() => void> {
  return listener().subscribe({ channel, handler, onReconnect });
}

export async function stopListening(): Promise<void> {
  await listeners.get(database())?.close();
}

function listener(): Listener {
  const current = database();
  const found = listeners.get(current) ?? new Listener(current.url);
  listeners.set(current, found);
  return found;
}
