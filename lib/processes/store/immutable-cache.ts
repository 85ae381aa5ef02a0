import { LRUCache } from 'lru-cache';
import { database } from '@/lib/platform/db/database';
import { singleton } from '@/lib/platform/basics/singleton';

/** Counted in characters of the stored text. */
const MOST_KEPT = 32_000_000;

type Load<Value> = (id: string) => Promise<{ value: Value; size: number }>;

type Caches = Map<string, LRUCache<string, object>>;

/** Ids mean something only within one database. */
const cachesByDatabase = singleton('immutableCaches', () => new WeakMap<object, Caches>());

/** For an upgrade, which alone changes such rows, before the node serves. */
export const forgetCached = (): boolean => cachesByDatabase.delete(database());

/**
 * Remembers what is read from rows that never change. It keeps values and not promises, because a
 * transaction that awaited another's promise could be waiting for its own connection.
 */
export function immutableCache<Value extends object>(
  name: string,
  load: Load<Value>,
): (id: string) => Promise<Value> {
  return async (id) => {
    const caches: Caches = cachesByDatabase.get(database()) ?? new Map();
    const cache = caches.get(name) ?? new LRUCache<string, object>({ maxSize: MOST_KEPT });
    cachesByDatabase.set(database(), caches.set(name, cache));
    const known = cache.get(id);
    if (known) return known as Value;
    const { value, size } = await load(id);
    cache.set(id, value, { size: Math.min(Math.max(size, 1), MOST_KEPT) });
    return value;
  };
}
