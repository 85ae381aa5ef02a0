import { compare } from '../core/compare';
import { numberOf, unquote } from '../core/literals';
import type { Run } from '../core/meter';
import { parseTemporal } from '../core/temporal';
import { kindOf, Range, Span, type Value } from '../core/values';
import type { Library } from './define';

/** `lean` puts an end that is left out a hair inside the range, so ends compare like points. */
interface End {
  value: Value;
  lean: number;
  /** -1 or 1 for the side that `< 10` or `> 10` lacks. */
  infinity: number;
}

function endsOf(value: Value): [End, End] {
  if (!(value instanceof Range)) return endsOf(new Range(value, value, true, true));
  const { start, end, hasStart, hasEnd, comparator } = value;
  return [
    { value: start, lean: hasStart ? 0 : 1, infinity: comparator?.startsWith('<') ? -1 : 0 },
    { value: end, lean: hasEnd ? 0 : -1, infinity: comparator?.startsWith('>') ? 1 : 0 },
  ];
}

/** How the first one's start or end lies to the second one's: before it is negative. */
type Layout = Record<'startStart' | 'startEnd' | 'endStart' | 'endEnd', number>;

/** `forms` are the pairs of a point and a range that the standard defines it for. */
function relation(forms: string[], holds: (layout: Layout) => boolean): Library[string] {
  const body = (one: Value, other: Value, run: Run): Value => {
    const orders = endsOf(one).flatMap((left) =>
      endsOf(other).map((right) => {
        if (left.infinity || right.infinity) return left.infinity - right.infinity;
        const ordering = compare(left.value, right.value, run);
        return ordering === 0 ? left.lean - right.lean : ordering;
      }),
    );
    if (orders.includes(null)) return null;
    const [startStart, startEnd, endStart, endEnd] = orders as [number, number, number, number];
    return holds({ startStart, startEnd, endStart, endEnd });
  };
  return Object.fromEntries(forms.map((form) => [form, body]));
}

const POINT = 'number|string|date|time|date and time|duration';
const POINTS = `point1: ${POINT}, point2: ${POINT}`;
const POINT_RANGE = `point: ${POINT}, range: range`;
const RANGE_POINT = `range: range, point: ${POINT}`;
const TWO = 'range1: range, range2: range';
const ALL = [POINTS, POINT_RANGE, RANGE_POINT, TWO];

const QUOTED = String.raw`"(?:\\.|[^"\\])*"`;
const LITERAL = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)|@?${QUOTED}|(?:date and time|date|time|duration)\(\s*${QUOTED}\s*\)`;
const RANGE = new RegExp(String.raw`^([[(\]])\s*(${LITERAL})\s*\.\.\s*(${LITERAL})\s*([[)\]])$`);

function endpoint(text: string, run: Run): Value {
  const [, marker, quoted] = /^(@|[a-z ]*)\(?\s*(".*")/.exec(text) ?? [];
  if (!quoted) return numberOf(text);
  if (!marker) return unquote(quoted);
  const read = parseTemporal(unquote(quoted), run);
  return marker === '@' || marker === (read instanceof Span ? 'duration' : read?.kind)
    ? read
    : null;
}

function parseRange(text: string, run: Run): Value {
  run.spend(20 + text.length);
  const [, opening, from, to, closing] = RANGE.exec(text.trim()) ?? [];
  if (!from || !to) return null;
  const [start, end] = [endpoint(from, run), endpoint(to, run)];
  if (kindOf(start) !== kindOf(end) || (compare(start, end, run) ?? 1) > 0) return null;
  return new Range(start, end, opening === '[', closing === ']');
}

export const RANGES: Library = {
  range: { 'from: string': parseRange },
  before: relation(ALL, (at) => at.endStart < 0),
  after: relation(ALL, (at) => at.startEnd > 0),
  meets: relation([TWO], (at) => at.endStart === 0),
  'met by': relation([TWO], (at) => at.startEnd === 0),
  overlaps: relation([TWO], (at) => at.endStart >= 0 && at.startEnd <= 0),
  'overlaps before': relation(
    [TWO],
    (at) => at.startStart < 0 && at.endStart >= 0 && at.endEnd <= 0,
  ),
  'overlaps after': relation(
    [TWO],
    (at) => at.startStart > 0 && at.startEnd <= 0 && at.endEnd >= 0,
  ),
  finishes: relation([POINT_RANGE, TWO], (at) => at.endEnd === 0 && at.startStart >= 0),
  'finished by': relation([RANGE_POINT, TWO], (at) => at.endEnd === 0 && at.startStart <= 0),
  includes: relation([RANGE_POINT, TWO], (at) => at.startStart <= 0 && at.endEnd >= 0),
  during: relation([POINT_RANGE, TWO], (at) => at.startStart >= 0 && at.endEnd <= 0),
  starts: relation([POINT_RANGE, TWO], (at) => at.startStart === 0 && at.endEnd <= 0),
  'started by': relation([RANGE_POINT, TWO], (at) => at.startStart === 0 && at.endEnd >= 0),
  coincides: relation([POINTS, TWO], (at) => at.startStart === 0 && at.endEnd === 0),
};
