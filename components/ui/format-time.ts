import { memoize } from 'es-toolkit';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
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

/** A person's own settings. Where one is missing, the browser's applies. */
export interface Region {
  timeZone?: string | null;
  locale?: string | null;
}

// Making a formatter costs far more than using one, and lists use hundreds.
const formatter = memoize(
  ({ style, locale, timeZone }: Region & { style: TimeStyle }) =>
    new Intl.DateTimeFormat(locale ?? undefined, {
      ...STYLES[style],
      timeZone: timeZone ?? undefined,
    }),
  { getCacheKey: ({ style, locale, timeZone }) => `${style} ${locale} ${timeZone}` },
);

// English, unlike dates, because it is read as part of an English sentence.
const relative = new Intl.RelativeTimeFormat('en');

export function formatTime(moment: string, region: Region, style: TimeStyle = 'dateTime'): string {
  return formatter({ ...region, style }).format(new Date(moment));
}

/** "3 hours ago", "in 2 days". */
export function formatRelative(moment: string, now: number): string {
  const distance = Date.parse(moment) - now;
  const match = UNITS.find(([, length]) => Math.abs(distance) >= length);
  if (!match) return 'just now';
  const [unit, length] = match;
  return relative.format(Math.sign(distance) * Math.round(Math.abs(distance) / length), unit);
}
