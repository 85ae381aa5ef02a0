import Decimal from 'decimal.js';
import { calculate, finite, SERIES_STEPS } from '../core/arithmetic';
import { numberOf } from '../core/literals';
import type { Run } from '../core/meter';
import { decimal, Decimal128, isNumber, Span, type Value } from '../core/values';
import type { Library } from './define';
import { sortPlain } from './lists';

const rounding =
  (mode: Decimal.Rounding) =>
  (n: Decimal, scale: Decimal | undefined, run: Run): Value => {
    const places = scale?.trunc().toNumber() ?? 0;
    if (places < -6111 || places > 6176) return null;
    run.spend(20);
    if (places >= n.decimalPlaces()) return n;
    return finite(places >= 0 ? n.toDP(places, mode) : n.toNearest(`1e${-places}`, mode), run);
  };

/** A function of a list that holds only numbers. */
const statistic = (
  body: (numbers: Decimal[], run: Run) => Value,
  sorts = false,
): Library[string] => ({
  '...list: list': (list: Value[], run: Run) => {
    run.spend(12 * list.length);
    const items = (sorts && sortPlain(list, run)) || list;
    const result = items.every(isNumber) ? body(items.map(decimal), run) : null;
    return result instanceof Decimal ? finite(result, run) : result;
  },
});

const total = (numbers: Decimal[]): Decimal =>
  numbers.reduce((sum, number) => sum.plus(number), decimal(0));

const mean = (numbers: Decimal[]): Decimal => total(numbers).div(numbers.length);

function ascending(numbers: Decimal[], run: Run): Decimal[] {
  return numbers.sort((one, other) => {
    run.spend(2);
    return one.cmp(other);
  });
}

function median(numbers: Decimal[], run: Run): Decimal {
  const { length } = numbers;
  return mean(ascending(numbers, run).slice(Math.ceil(length / 2) - 1, Math.floor(length / 2) + 1));
}

function mode(numbers: Decimal[], run: Run): Value {
  const counts = new Map<string, number>();
  let most = 0;
  for (const text of ascending(numbers, run).map(String)) {
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    most = Math.max(most, count);
  }
  return [...counts].flatMap(([text, count]) => (count === most ? decimal(text) : []));
}

function deviation(numbers: Decimal[], run: Run): Value {
  run.spend(SERIES_STEPS / 10 + 60 * numbers.length);
  const centre = mean(numbers);
  const squares = numbers.map((number) => number.minus(centre).pow(2));
  return numbers.length < 2
    ? null
    : total(squares)
        .div(numbers.length - 1)
        .sqrt();
}

function modulo(dividend: Decimal, divisor: Decimal, run: Run): Value {
  run.spend(30 + 5 * Math.abs(dividend.e - divisor.e));
  return finite(dividend.mod(divisor), run);
}

const series = (steps: number, body: (number: Decimal) => Decimal): Library[string] => ({
  'number: number': (number: Decimal, run: Run) => {
    run.spend(steps);
    return finite(body(number), run);
  },
});

const parity = (remainder: number): Library[string] => ({
  'number: number': (number: Decimal, run: Run) =>
    (modulo(number, decimal(2), run) as Decimal).eq(remainder),
});

function parseNumber(text: string, grouping: string | null, point: string | null): Value {
  const isValid = [null, ' ', ',', '.'].includes(grouping) && [null, ',', '.'].includes(point);
  if (!isValid || (grouping !== null && grouping === point)) return null;
  const digits = grouping ? text.replaceAll(grouping, '') : text;
  if (point === ',' && digits.includes('.')) return null;
  const plain = (point ? digits.replace(point, '.') : digits).trim();
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? numberOf(plain) : null;
}

const SCALED = 'n: number, scale: number';
const MAYBE_SCALED = 'n: number, scale?: number';

export const NUMBERS: Library = {
  number: {
    'from: string|number': (from: string | Decimal) =>
      typeof from === 'string' ? parseNumber(from, null, null) : from,
    'from: string, grouping separator: string|null, decimal separator?: string|null': (
      from: string,
      grouping: string | null,
      point: string | null = null,
    ) => parseNumber(from, grouping, point),
  },
  decimal: { [SCALED]: rounding(Decimal128.ROUND_HALF_EVEN) },
  floor: { [MAYBE_SCALED]: rounding(Decimal128.ROUND_FLOOR) },
  ceiling: { [MAYBE_SCALED]: rounding(Decimal128.ROUND_CEIL) },
  'round up': { [MAYBE_SCALED]: rounding(Decimal128.ROUND_UP) },
  'round down': { [MAYBE_SCALED]: rounding(Decimal128.ROUND_DOWN) },
  'round half up': { [MAYBE_SCALED]: rounding(Decimal128.ROUND_HALF_UP) },
  'round half down': { [MAYBE_SCALED]: rounding(Decimal128.ROUND_HALF_DOWN) },
  abs: {
    'n: number|duration': (n: Decimal | Span) =>
      n instanceof Span ? new Span(n.kind, n.amount < 0n ? -n.amount : n.amount) : n.abs(),
  },
  modulo: { 'dividend: number, divisor: number': modulo },
  sqrt: series(SERIES_STEPS / 10, (number) => number.sqrt()),
  log: series(SERIES_STEPS, (number) => number.ln()),
  exp: series(SERIES_STEPS, (number) => number.exp()),
  odd: parity(1),
  even: parity(0),
  sum: {
    '...list: list': (list: Value[], run: Run) => {
      run.spend(list.length);
      if (list.length === 0 || !list.every(isNumber)) return null;
      return list.reduce<Value>((sum, number) => calculate(sum, '+', number, run), 0);
    },
  },
  product: statistic((numbers) =>
    numbers.length > 0 ? numbers.reduce((product, number) => product.times(number)) : null,
  ),
  mean: statistic(mean),
  median: statistic(median, true),
  mode: statistic(mode, true),
  stddev: statistic(deviation),
};
