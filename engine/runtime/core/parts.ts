import { itemKeysIn, itemPrefix, ownerKey } from './keys';
import { Lacking, type Run } from './run';
import type { Activation } from './state';

export function writePart(run: Run, owner: Activation, key: string, value: unknown): void {
  run.written.set(key, { owner, value });
}

export function removePart(run: Run, key: string): void {
  run.written.delete(key);
  if (!run.fresh.has(key)) run.effects.parts.removed.push(key);
}

/** Asks for all the missing ones at once, to spare a run for each. */
export function requireParts(run: Run, keys: string[]): void {
  const parts = keys.filter((key) => !run.written.has(key) && !run.loaded.parts.has(key));
  if (parts.length > 0) throw new Lacking({ parts });
}

/** Undefined if there is no such part. The value is shared: copy it before changing it. */
export function readPart(run: Run, key: string): unknown {
  requireParts(run, [key]);
  return (run.written.get(key) ?? { value: run.loaded.parts.get(key) }).value;
}

/** Loads the stored parts of `owner` with a prefix, and gives a reader that asks for no more. */
export function partsUnder(run: Run, owner: Activation, prefix: string): (key: string) => unknown {
  const isStored = !run.fresh.has(owner.key);
  // The items of an outer loop came with all that is inside them.
  const covering = [prefix, ...itemKeysIn(prefix).map((item) => itemPrefix(ownerKey(item)))];
  if (isStored && !covering.some((one) => run.loaded.prefixes.has(one)))
    throw new Lacking({ prefix });
  return (key) => (run.written.get(key) ?? { value: run.loaded.parts.get(key) }).value;
}
