import { Cron } from 'croner';
import { DateTime } from 'luxon';

/** Spring's weekday 1 is Monday, and both its day and weekday must match. Quartz's 1 is Sunday. */
export type CronStyle = 'spring' | 'quartz';

export const looksLikeCron = (text: string): boolean =>
  /^@\w+$/.test(text) || /^([^\s:]+\s+){4,6}[^\s:]+$/.test(text);

/** No engine takes five fields, so those are Unix's. Only Quartz has a year, and needs a `?`. */
function styleOf(fields: string[], declared?: CronStyle): CronStyle | 'unix' {
  if (fields.length < 6) return 'unix';
  if (fields.length === 7) return 'quartz';
  return declared ?? (fields.includes('?') ? 'quartz' : 'unix');
}

/** Spring's week runs from Monday to Sunday, though a range may begin on Sunday. */
const springWeekdays = (field: string): string =>
  field
    .replace(/(?<=^|,)[*?]\//g, '1-7/')
    .replace(/(?<=^|,)7-/g, '0-')
    .replace(/(?<=^|,)(\d)\//g, '$1-7/');

/** The first match after a moment, in its zone; null if there is none. Throws on a bad pattern. */
export function nextCronMatch(
  pattern: string,
  after: DateTime,
  declared?: CronStyle,
): DateTime | null {
  const fields = pattern.split(/\s+/);
  const style = styleOf(fields, declared);
  const weekdays = fields[5];
  if (weekdays && style === 'spring') fields[5] = springWeekdays(weekdays);
  if (weekdays === 'L' && style === 'quartz') fields[5] = 'SAT';
  const cron = new Cron(fields.join(' ').replaceAll('?', '*'), {
    ...(after.zone.isUniversal ? { utcOffset: after.offset } : { timezone: after.zone.name }),
    sloppyRanges: true,
    alternativeWeekdays: style === 'quartz',
    domAndDow: style === 'spring',
  });
  const next = cron.nextRun(after.toJSDate());
  return next && DateTime.fromJSDate(next);
}
