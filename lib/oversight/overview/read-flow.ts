import { range } from 'es-toolkit';
import { DateTime } from 'luxon';
import { clock } from '@/lib/platform/basics/clock';
import { queryOnce } from '@/lib/platform/db/query';
import type { FlowDay, OverviewQuery } from './schemas';

const SUM_DAYS = `
  SELECT d.*, sums.* FROM unnest($1::timestamptz[], $2::timestamptz[]) AS d ("from", before),
    LATERAL (
      SELECT coalesce(sum(arrived), 0)::int4 AS arrived, coalesce(sum(completed), 0)::int4 AS completed
      FROM flow_tallies WHERE at >= d."from" AND at < d.before
    ) sums
  ORDER BY d."from"`;

/** Arrivals and completions on each of the last days, by the caller's own calendar. */
export function readFlow({ days, timeZone }: OverviewQuery): Promise<FlowDay[]> {
  const now = DateTime.fromJSDate(clock.now(), { zone: timeZone });
  const midnights = range(1 - days, 2).map((offset) =>
    now.plus({ days: offset }).startOf('day').toJSDate(),
  );
  return queryOnce(SUM_DAYS, [midnights.slice(0, -1), midnights.slice(1)]);
}
