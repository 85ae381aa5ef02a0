import { LRUCache } from 'lru-cache';
import { database } from '@/lib/db/database';
import { singleton } from '@/lib/singleton';

/** Counted in characters of the stored text. */
const MOST_KEPT = 32_000_000;

type Load<Value> = (id: string) => Promise<{ value: Value; size: number }>;

/**
 * Remembers what is read from rows that never change. It keeps values and not promises, because a
 * transaction that awaited another's promise could be waiting for its own connection.
 */
export function immutableCache<Value extends object>(
  name: string,
  load: Load<Value>,
): (id: string) => Promise<Value> {
  const caches = singleton(name, () => new WeakMap<object, LRUCache<string, Value>>());
  return async (id) => {
    // Ids mean something only within one database.
    const cache = caches.get(database()) ?? new LRUCache<string, Value>({ maxSize: MOST_KEPT });
    caches.set(database(), cache);
    const known = cache.get(id);
    if (known) return known;
    const { value, size } = await load(id);
    cache.set(id, value, { size: Math.min(Math.max(size, 1), MOST_KEPT) });
    return value;
  };
}
