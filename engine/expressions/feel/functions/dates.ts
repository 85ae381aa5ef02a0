import type Decimal from 'decimal.js';
import {
  civilOf,
  dateOf,
  dayNumber,
  daysInMonth,
  onDay,
  SECOND,
  weekdayOf,
} from '../core/calendar';
import type { Run } from '../core/meter';
import { MAX_OFFSET, parseTemporal, temporalText } from '../core/temporal';
import { Moment, MONTHS, Span, type Value } from '../core/values';
import type { Library } from './define';

const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

const DAY = 'date|date and time';

const ofDay = (body: (day: number) => Value | undefined): Library[string] => ({
  [`date: ${DAY}`]: ({ day }: Moment) => body(day) ?? null,
});

const dayOfYear = (day: number): number => day - dayNumber(civilOf(day).year, 1, 0);

function timeOf(
  hour: Decimal,
  minute: Decimal,
  second: Decimal,
  shift: Span | null | undefined,
  run: Run,
): Value {
  run.spend(40);
  const isBelow = (part: Decimal, limit: number): boolean => part.gte(0) && part.lt(limit);
  const offset = shift ? Number(shift.amount / BigInt(SECOND)) : null;
  const isValid =
    hour.isInteger() &&
    minute.isInteger() &&
    isBelow(hour, 24) &&
    isBelow(minute, 60) &&
    isBelow(second, 60);
  if (!isValid || shift?.kind === MONTHS || Math.abs(offset ?? 0) > MAX_OFFSET) return null;
  const nanos = hour.times(60).plus(minute).times(60).plus(second).times(SECOND);
  return new Moment('time', 0, nanos.trunc().toNumber(), offset);
}

function timeFrom(from: string | Moment, run: Run): Value {
  const read = typeof from === 'string' ? parseTemporal(from, run) : from;
  if (!(read instanceof Moment) || (read.kind === 'date' && read !== from)) return null;
  const { kind, nanos, offset, zone } = read;
  return new Moment('time', 0, nanos, kind === 'date' ? 0 : zone ? null : offset, zone);
}

/** Whole months, by the dates alone. */
function monthsBetween(from: Moment, to: Moment): Span {
  const [first, last] = [civilOf(from.day), civilOf(to.day)];
  const months = (last.year - first.year) * 12 + last.month - first.month;
  const isShort = Math.sign(last.day - first.day) === -Math.sign(months);
  return new Span(MONTHS, BigInt(isShort ? months - Math.sign(months) : months));
}

export const DATES: Library = {
  date: {
    [`from: ${DAY}`]: ({ day }: Moment) => new Moment('date', day, 0),
    'year: number, month: number, day: number': (year: Decimal, month: Decimal, day: Decimal) =>
      dateOf(year.toNumber(), month.toNumber(), day.toNumber()),
  },
  time: {
    [`from: string|time|${DAY}`]: timeFrom,
    'hour: number, minute: number, second: number, offset?: duration|null': timeOf,
  },
  'date and time': {
    [`from: ${DAY}`]: (from: Moment, run: Run) =>
      from.kind === 'date' ? onDay(from.day, from, run) : from,
    [`date: ${DAY}, time: time`]: ({ day }: Moment, time: Moment, run: Run) =>
      onDay(day, time, run),
  },
  duration: { 'from: duration': (from: Span) => from },
  [MONTHS]: { [`from: ${DAY}, to: ${DAY}`]: monthsBetween },
  'day of year': ofDay(dayOfYear),
  'day of week': ofDay((day) => WEEKDAYS[weekdayOf(day) - 1]),
  'month of year': ofDay((day) => MONTH_NAMES[civilOf(day).month - 1]),
  // A week belongs to the year of its Thursday.
  'week of year': ofDay((day) => Math.ceil(dayOfYear(day - weekdayOf(day) + 4) / 7)),
  'last day of month': ofDay((day) => {
    const { year, month } = civilOf(day);
    return dateOf(year, month, daysInMonth(year, month));
  }),
  cycle: {
    'interval: duration': (interval: Span) => `R/${temporalText(interval, 'iso')}`,
    'repetitions: number|null, interval: duration': (times: Decimal | null, interval: Span) =>
      `R${times?.toString() ?? ''}/${temporalText(interval, 'iso')}`,
  },
};
