import { civilOf, dateOf, DAY, isZone, onDay, SECOND } from './calendar';
import type { Run } from './meter';
import { DAYS, Moment, MONTHS, Span, type Value } from './values';

const DATE = /^(-?(?:\d{4}|[1-9]\d{4,8}))-(\d\d)-(\d\d)(?:[T ](.+))?$/;
/** Forms leave out the seconds, and Java puts a zone in brackets after the offset. */
const TIME =
  /^T?(\d\d):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?(?:@([\w/+-]+)|([Zz]|[+-]\d\d:?[0-5]\d(?::[0-5]\d)?)?(?:\[([\w/+-]+)\])?)$/;
const MONTH_SPAN = /^(-?)P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?$/;
const DAY_SPAN =
  /^(-?)P(?=.)(?:(\d+)W)?(?:(\d+)D)?(?:T(?=\d)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)(?:\.(\d*))?S)?)?$/;

export const MAX_OFFSET = 18 * 3600;
const MAX_LENGTH = 100;

const nanosOf = (fraction = ''): number => Number(fraction.slice(0, 9).padEnd(9, '0'));

/** ISO 8601 text as whichever date, time or duration it spells. */
export function parseTemporal(text: string, run: Run): Moment | Span | null {
  if (text.length > MAX_LENGTH) return null;
  run.spend(20);
  const [, year, month, day, clock] = DATE.exec(text) ?? [];
  if (!year) return parseSpan(text) ?? parseClock(text, null, run);
  const date = dateOf(Number(year), Number(month), Number(day));
  return date && clock ? parseClock(clock, date.day, run) : date;
}

function parseClock(text: string, day: number | null, run: Run): Moment | null {
  const [, hour, minute, second = 0, fraction, named, shift, zone = named] = TIME.exec(text) ?? [];
  const seconds = Number(hour) * 3600 + Number(minute) * 60 + Number(second);
  const nanos = seconds * SECOND + nanosOf(fraction);
  const offset = shift ? parseOffset(shift) : null;
  if (!(nanos <= DAY) || Math.abs(offset ?? 0) > MAX_OFFSET || (zone && !isZone(zone, run)))
    return null;
  const time = new Moment('time', 0, nanos % DAY, zone ? null : offset, zone);
  if (day === null) return time;
  const date = nanos === DAY ? day + 1 : day;
  // An offset beside the zone tells apart the two times that an autumn night has.
  return offset === null
    ? onDay(date, time, run)
    : new Moment('date and time', date, time.nanos, offset, zone);
}

function parseOffset(text: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = text.match(/\d\d/g)?.map(Number) ?? [];
  const size = hours * 3600 + minutes * 60 + seconds;
  return text.startsWith('-') ? 0 - size : size;
}

function parseSpan(text: string): Span | null {
  const sign = text.startsWith('-') ? -1n : 1n;
  const [isMonths, , years = 0, months = 0] = MONTH_SPAN.exec(text) ?? [];
  if (isMonths) return new Span(MONTHS, sign * (BigInt(years) * 12n + BigInt(months)));
  const [isDays, , weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0, fraction] =
    DAY_SPAN.exec(text) ?? [];
  if (!isDays) return null;
  const allHours = (BigInt(weeks) * 7n + BigInt(days)) * 24n + BigInt(hours);
  const allSeconds = (allHours * 60n + BigInt(minutes)) * 60n + BigInt(seconds);
  return new Span(DAYS, sign * (allSeconds * BigInt(SECOND) + BigInt(nanosOf(fraction))));
}

/** Variables hold dates as text. Anything else is left as it is. */
export const readTemporal = (value: Value, run: Run): Value =>
  typeof value === 'string' ? (parseTemporal(value, run) ?? value) : value;

const two = (part: number): string => String(Math.floor(part)).padStart(2, '0');

const fractionText = (nanos: number): string =>
  nanos === 0 ? '' : `.${String(nanos).padStart(9, '0').replace(/0+$/, '')}`;

const clockText = (seconds: number): string =>
  `${two(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;

function offsetText(offset: number | null): string {
  if (offset === null) return '';
  if (offset === 0) return 'Z';
  return (offset < 0 ? '-' : '+') + clockText(Math.abs(offset)).replace(/:00$/, '');
}

/** FEEL writes a named zone as `@Europe/Berlin`; ISO 8601 has only its offset. */
export function temporalText(value: Moment | Span, style: 'feel' | 'iso'): string {
  if (value instanceof Span) return spanText(value);
  const { kind, nanos, offset, zone } = value;
  const { year, month, day } = civilOf(value.day);
  const digits = String(Math.abs(year)).padStart(4, '0');
  const date = `${year < 0 ? '-' : ''}${digits}-${two(month)}-${two(day)}`;
  if (kind === 'date') return date;
  const place = zone && (style === 'feel' || offset === null) ? `@${zone}` : offsetText(offset);
  const time = clockText(Math.floor(nanos / SECOND)) + fractionText(nanos % SECOND) + place;
  return kind === 'time' ? time : `${date}T${time}`;
}

function spanText({ kind, amount }: Span): string {
  const sign = amount < 0n ? '-' : '';
  const size = amount < 0n ? -amount : amount;
  const part = (count: bigint | number, unit: string): string => (count ? `${count}${unit}` : '');
  if (kind === MONTHS) return `${sign}P${part(size / 12n, 'Y') + part(size % 12n, 'M') || '0M'}`;
  if (size === 0n) return 'PT0S';
  const nanos = Number(size % BigInt(DAY));
  const seconds = Math.floor(nanos / SECOND);
  const time =
    part(Math.floor(seconds / 3600), 'H') +
    part(Math.floor(seconds / 60) % 60, 'M') +
    (nanos % (60 * SECOND) ? `${seconds % 60}${fractionText(nanos % SECOND)}S` : '');
  return `${sign}P${part(size / BigInt(DAY), 'D')}${time && `T${time}`}`;
}
