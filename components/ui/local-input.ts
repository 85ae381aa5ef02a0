import { DateTime } from 'luxon';
import type { Region } from './format-time';

/** A moment on the person's wall clock. Text without an offset is read as being on that clock. */
export function onWallClock(moment: string, { timeZone }: Region): DateTime {
  return DateTime.fromISO(moment, { zone: timeZone ?? 'system' });
}

/** The value of a `datetime-local` input that shows this moment. */
export function toLocalInput(moment: string | null, region: Region): string {
  return moment ? onWallClock(moment, region).toFormat("yyyy-MM-dd'T'HH:mm") : '';
}

/** The moment that a `datetime-local` or `date` input names; null when it is blank. */
export function fromLocalInput(value: string, region: Region): string | null {
  return onWallClock(value, region).toUTC().toISO();
}
