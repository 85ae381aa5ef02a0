import { difference, isEqual, isPlainObject, pickBy, union } from 'es-toolkit';

// A form may have been open for a while. Only what was changed in it is saved, so that what
// somebody else has changed since then stays.

/** The fields of `after` that differ from `before`, which is what the form first showed. */
export function changedFields<Fields extends object>(
  before: Partial<Record<keyof Fields, unknown>>,
  after: Fields,
): Partial<Fields> {
  return pickBy(
    after,
    (value, key) => !isEqual(value, before[key as keyof Fields]),
  ) as Partial<Fields>;
}

/** The fields of `after`, as they are in `current` once those changes are made. Lists are sets. */
export function withChanges<Value>(current: unknown, before: unknown, after: Value): Value {
  if (Array.isArray(current) && Array.isArray(before) && Array.isArray(after)) {
    const kept = difference(current, difference(before, after));
    return union(kept, difference(after, before)) as Value;
  }
  if (isPlainObject(current) && isPlainObject(before) && isPlainObject(after)) {
    const fields = Object.entries(after).map(([key, value]) => [
      key,
      withChanges(current[key], before[key], value),
    ]);
    return Object.fromEntries(fields);
  }
  return isEqual(before, after) && current !== undefined ? (current as Value) : after;
}
