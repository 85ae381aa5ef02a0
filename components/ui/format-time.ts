import { memoize } from 'es-toolkit';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const STYLES = {
  date: { dateStyle: 'medium' },
  dateTime: { dateStyle: 'medium', timeStyle: 'short' },
  weekdayTime: { weekday: 'short', hour: 'numeric', minute: '2-digit' },
  full: { dateStyle: 'full', timeStyle: 'long' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;
export type TimeStyle = keyof typeof STYLES;

const UNITS = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

const formatter = memoize((style: TimeStyle) => new Intl.DateTimeFormat(undefined, STYLES[style]));

// English, unlike dates, because it is read as part of an English sentence.
const relative = new Intl.RelativeTimeFormat('en');

/** In the browser's time zone and locale. */
export function formatTime(moment: string | Date, style: TimeStyle = 'dateTime'): string {
  return formatter(style).format(new Date(moment));
}

/** "3 hours ago", "in 2 days". */
export function formatRelative(moment: string, now: number): string {
  const distance = Date.parse(moment) - now;
  const match = UNITS.find(([, length]) => Math.abs(distance) >= length);
  if (!match) return 'just now';
  const [unit, length] = match;
  return relative.format(Math.sign(distance) * Math.round(Math.abs(distance) / length), unit);
}

/** The value of a `datetime-local` input that shows this moment. */
export function toLocalInput(moment: string | Date): string {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

export function fromLocalInput(value: string): string | null {
  return value ? new Date(value).toISOString() : null;
}
