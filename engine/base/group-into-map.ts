/** The values under each key, in order. Node 20 has no `Map.groupBy`. */
export function groupIntoMap<Key, Value>(entries: Iterable<[Key, Value]>): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const [key, value] of entries) {
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return groups;
}
