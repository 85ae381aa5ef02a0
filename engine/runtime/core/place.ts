// Which tasks come after which (rule V11). Time can't tell: a task on one branch may well close
// before the next one on another branch opens.
import type { Place, Ranges } from '../../tasks/place';
import { lineage, parentOf } from './activations';
import { nodeOf, type Run } from './run';
import type { Activation } from './state';

/** Past this the oldest gaps close up, which can only hide more. */
const MOST_RANGES = 100;

/** An activation's number in its scope, or an item's in its loop. */
const numberOf = ({ key }: Activation): number => Number(/(\d+)\.$/.exec(key)?.[1]);

function withRange(ranges: Ranges, from: number, to: number): Ranges {
  if (from > to) return ranges;
  const last = ranges.at(-1);
  if (last?.[1] === from - 1) return [...ranges.slice(0, -1), [last[0], to]];
  const [first, second, ...rest] = ranges;
  if (!first || !second || ranges.length < MOST_RANGES) return [...ranges, [from, to]];
  return [[first[0], second[1]], ...rest, [from, to]];
}

const shared = (ours: Ranges, theirs: Ranges): Ranges =>
  ours.flatMap(([from, to]) =>
    theirs
      .map(([start, end]): Ranges[number] => [Math.max(from, start), Math.min(to, end)])
      .filter(([start, end]) => start <= end),
  );

function setApart(token: Activation, ranges: Ranges): Activation {
  if (ranges.length > 0) token.apart = ranges;
  return token;
}

/** A new token comes after these, and after all that any of them came after. */
export function comeAfter(token: Activation, earlier: Activation[]): Activation {
  const each = earlier.map((one) =>
    withRange(one.apart ?? [], numberOf(one) + 1, numberOf(token) - 1),
  );
  return setApart(token, each.reduce(shared));
}

/** A new token comes after all that these came after, but runs beside them. */
export function runBeside(token: Activation, others: Activation[]): Activation {
  const each = others.map((one) => withRange(one.apart ?? [], numberOf(one), numberOf(token) - 1));
  return each.length > 0 ? setApart(token, each.reduce(shared)) : token;
}

function apartFrom(run: Run, activation: Activation): Ranges {
  if (activation.role !== 'item') return activation.apart ?? [];
  const node = nodeOf(run, parentOf(run, activation));
  const loop = node && 'loop' in node ? node.loop : null;
  const isParallel = loop?.kind === 'multiInstance' && !loop.sequential;
  return isParallel ? withRange([], 0, numberOf(activation) - 1) : [];
}

/** Null in a called instance that was started before places were kept. */
export function placeOf(run: Run, activation: Activation): Place | null {
  const { callers, calledFrom } = run.checkpoint;
  if (callers && !calledFrom) return null;
  const inward = lineage(run, activation).slice(0, -1).reverse();
  return [
    ...(calledFrom ?? []),
    ...inward.map((one): Place[number] => [numberOf(one), ...apartFrom(run, one)]),
  ];
}
