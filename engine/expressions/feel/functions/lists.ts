import type Decimal from 'decimal.js';
import { chunk, sumBy } from 'es-toolkit';
import { invoke } from '../core/calls';
import { compare, fingerprint, isSame, negate, settle } from '../core/compare';
import type { Run } from '../core/meter';
import type { FeelFunction, Value } from '../core/values';
import type { Library } from './define';

/** The index of a position, which counts from 1, or from the end if it is negative. */
function indexAt(size: number, position: Decimal): number | null {
  const whole = position.trunc().toNumber();
  if (whole === 0 || Math.abs(whole) > size) return null;
  return whole < 0 ? size + whole : whole - 1;
}

export function slice(
  size: number,
  start: Decimal,
  length?: Decimal | null,
): [number, number] | null {
  const from = indexAt(size, start);
  const count = length?.trunc().toNumber() ?? size;
  return from === null || count < 0 ? null : [from, from + count];
}

function copied(list: Value[], run: Run): Value[] {
  run.spend(list.length / 4);
  return list;
}

function spliced(
  list: Value[],
  position: Decimal,
  removed: number,
  added: Value[],
  run: Run,
): Value {
  const index = indexAt(list.length, position);
  return index === null ? null : copied(list.toSpliced(index, removed, ...added), run);
}

/** Each value once, with how often it occurs. */
function tally(list: Value[], run: Run): { item: Value; count: number }[] {
  const counts = new Map<string, { item: Value; count: number }>();
  for (const item of list) {
    run.spend(4);
    const key = fingerprint(item, run);
    const entry = counts.get(key) ?? { item, count: 0 };
    entry.count++;
    counts.set(key, entry);
  }
  return [...counts.values()];
}

const distinct = (list: Value[], run: Run): Value[] => tally(list, run).map(({ item }) => item);

function flatten(list: Value[], run: Run, into: Value[] = []): Value[] {
  run.spend(list.length);
  for (const item of list) {
    if (Array.isArray(item)) flatten(item, run, into);
    else into.push(item);
  }
  return into;
}

const extreme = (direction: number): Library[string] => ({
  '...list: list': (list: Value[], run: Run) => {
    let best = list[0] ?? null;
    run.spend(list.length);
    for (const item of list) {
      const ordering = compare(item, best, run);
      if (ordering === null) return null;
      if (ordering * direction > 0) best = item;
    }
    return best;
  },
});

const quantifier = (decisive: boolean): Library[string] => ({
  '...list: list': (list: Value[], run: Run) => {
    run.spend(list.length);
    return settle(decisive, list, (item) => item);
  },
});

/** Sorts a list of only texts or only JSON's numbers, which needs none of FEEL's rules. Else null. */
export function sortPlain(list: Value[], run: Run): Value[] | null {
  const passes = Math.log2(list.length + 1);
  if (list.every((item) => typeof item === 'number')) {
    run.spend((passes * list.length) / 4);
    return list.toSorted((one, other) => one - other);
  }
  if (!list.every((item) => typeof item === 'string')) return null;
  run.spend(passes * sumBy(list, ({ length }) => 1 / 2 + length / 100));
  return list.toSorted();
}

function sort(list: Value[], precedes: FeelFunction | undefined, run: Run): Value {
  const plain = precedes ? null : sortPlain(list, run);
  if (plain) return plain;
  let isOrdered = true;
  const isBefore = (one: Value, other: Value): boolean => {
    run.spend(1);
    const ordering = precedes
      ? invoke(precedes, [one, other], null, run)
      : compare(one, other, run);
    isOrdered &&= typeof ordering === (precedes ? 'boolean' : 'number');
    return ordering === true || (typeof ordering === 'number' && ordering < 0);
  };
  const sorted = list.toSorted((one, other) =>
    isBefore(one, other) ? -1 : Number(isBefore(other, one)),
  );
  return isOrdered ? sorted : null;
}

function replaceMatches(list: Value[], match: FeelFunction, newItem: Value, run: Run): Value {
  const verdicts = list.map((item) => invoke(match, [item, newItem], null, run));
  if (verdicts.some((verdict) => typeof verdict !== 'boolean')) return null;
  return list.map((item, at) => (verdicts[at] ? newItem : item));
}

function joined(lists: Value[], run: Run): Value[] | null {
  for (const list of lists) run.spend(Array.isArray(list) ? list.length : 1);
  return lists.includes(null) ? null : lists.flat();
}

export const LISTS: Library = {
  not: { negand: negate },
  all: quantifier(false),
  any: quantifier(true),
  min: extreme(-1),
  max: extreme(1),
  count: { 'list: list': (list: Value[]) => list.length },
  'is empty': { 'list: list': (list: Value[]) => list.length === 0 },
  'list contains': {
    'list: list, element': (list: Value[], element: Value, run: Run) =>
      list.some((item) => isSame(item, element, run)),
  },
  'index of': {
    'list: list, match': (list: Value[], match: Value, run: Run) =>
      list.flatMap((item, at) => (isSame(item, match, run) ? at + 1 : [])),
  },
  sublist: {
    'list: list, start position: number, length?: number|null': (
      list: Value[],
      start: Decimal,
      length: Decimal | null | undefined,
      run: Run,
    ) => {
      const bounds = slice(list.length, start, length);
      // What follows the last item is nothing, which ends a recursion over a list's tail.
      if (!bounds) return start.eq(list.length + 1) ? [] : null;
      return copied(list.slice(...bounds), run);
    },
  },
  append: {
    'list: list, ...item': (list: Value[], items: Value[], run: Run) =>
      copied([...list, ...items], run),
  },
  concatenate: { '...list': joined },
  union: {
    '...list': (lists: Value[], run: Run) => {
      const all = joined(lists, run);
      return all && distinct(all, run);
    },
  },
  'insert before': {
    'list: list, position: number, newItem': (list: Value[], at: Decimal, item: Value, run: Run) =>
      at.eq(list.length + 1) ? copied([...list, item], run) : spliced(list, at, 0, [item], run),
  },
  remove: {
    'list: list, position: number': (list: Value[], at: Decimal, run: Run) =>
      spliced(list, at, 1, [], run),
  },
  'list replace': {
    'list: list, position: number, newItem': (list: Value[], at: Decimal, item: Value, run: Run) =>
      spliced(list, at, 1, [item], run),
    'list: list, match: function, newItem': replaceMatches,
  },
  reverse: { 'list: list': (list: Value[], run: Run) => copied(list.toReversed(), run) },
  flatten: { 'list: list': flatten },
  sort: { 'list: list, precedes?: function': sort },
  'distinct values': { 'list: list': distinct },
  'duplicate values': {
    'list: list': (list: Value[], run: Run) =>
      tally(list, run).flatMap(({ item, count }) => (count > 1 ? [item] : [])),
  },
  partition: {
    'list: list, size: number': (list: Value[], size: Decimal, run: Run) => {
      run.spend(list.length);
      return size.isInteger() && size.gt(0)
        ? chunk(list, Math.min(size.toNumber(), 2 ** 31))
        : null;
    },
  },
};
