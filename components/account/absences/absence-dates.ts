import type { Region } from '@/components/ui/format-time';
import { onWallClock } from '@/components/ui/local-input';

/** From the start of the first day to the end of the last, on the person's own clock. */
export function absenceDates(
  firstDay: string,
  lastDay: string,
  region: Region,
): Record<'startsAt' | 'endsAt', string | null> {
  return {
    startsAt: onWallClock(firstDay, region).toUTC().toISO(),
    endsAt: onWallClock(lastDay, region).plus({ days: 1 }).toUTC().toISO(),
  };
}
