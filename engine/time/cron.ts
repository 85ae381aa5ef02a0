import { Cron } from 'croner';
import { DateTime } from 'luxon';

export const looksLikeCron = (text: string): boolean =>
  /^@\w+$/.test(text) || /^([^\s:]+\s+){4,6}[^\s:]+$/.test(text);

/** The first match after a moment, in UTC; null if there is none. Throws on a bad pattern. */
export function nextCronMatch(pattern: string, after: DateTime): DateTime | null {
  // Quartz always has a `?` and counts weekdays from Sunday; Unix and Spring count from Monday.
  const isQuartz = pattern.includes('?') || pattern.split(/\s+/).length === 7;
  const cron = new Cron(pattern.replaceAll('?', '*'), {
    utcOffset: 0,
    sloppyRanges: true,
    alternativeWeekdays: isQuartz,
  });
  const next = cron.nextRun(after.toJSDate());
  return next && DateTime.fromJSDate(next);
}
