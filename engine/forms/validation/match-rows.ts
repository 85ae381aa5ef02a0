import { isEqual } from 'es-toolkit';
import { type JsonObject, ownValue } from '../../base/json';
import { boundFields, type Component, ROW_ORIGIN } from '../component';

type Likeness = (sent: JsonObject, stored: JsonObject) => boolean;

/**
 * Finds the stored row behind each sent one, so that its read-only and unshown values stay with it
 * when rows above it are removed. The browser says which it is; other callers need not.
 */
export function matchRows(
  list: Component,
  sent: JsonObject[],
  stored: JsonObject[],
): (JsonObject | undefined)[] {
  const free = new Set(stored.keys());
  const origins = new Map<number, JsonObject | undefined>();
  const take = (index: number, origin: number): void =>
    void origins.set(index, free.delete(origin) ? stored[origin] : undefined);
  const unmatched = (): [number, JsonObject][] =>
    [...sent.entries()].filter(([index]) => !origins.has(index));

  const matchBy = (alike: Likeness): void => {
    const fits = (row: JsonObject, origin: number): boolean =>
      free.has(origin) && alike(row, stored[origin] ?? {});
    for (const [index, row] of unmatched()) if (fits(row, index)) take(index, index);
    for (const [index, row] of unmatched()) {
      const origin = stored.findIndex((_, candidate) => fits(row, candidate));
      if (origin >= 0) take(index, origin);
    }
  };

  for (const [index, row] of sent.entries()) {
    const origin = ownValue(row, ROW_ORIGIN);
    if (origin !== undefined) take(index, typeof origin === 'number' ? origin : -1);
  }
  const editable = editableNames(list);
  matchBy(agreeOn((name) => !editable.has(name)));
  if (sent.length < stored.length) matchBy(agreeOn(() => true));
  for (const [index] of unmatched()) take(index, index);
  return sent.map((_, index) => origins.get(index));
}

function editableNames(list: Component): Set<string | undefined> {
  const fields = boundFields(list.components ?? []);
  const editable = fields.filter(
    ({ component }) => !component.disabled && component.readonly !== true,
  );
  return new Set(editable.map(({ path }) => path[0]));
}

const agreeOn =
  (counts: (name: string) => boolean): Likeness =>
  (sent, stored) => {
    const names = Object.keys(sent).filter(counts);
    return names.length > 0 && names.every((name) => isEqual(sent[name], ownValue(stored, name)));
  };
