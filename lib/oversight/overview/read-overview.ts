import { omit, pick, range } from 'es-toolkit';
import { DateTime } from 'luxon';
import { WITH_UNFOLDED_FLOW } from '@/lib/oversight/store/fold-sql';
import { clock } from '@/lib/platform/basics/clock';
import { queryOnce } from '@/lib/platform/db/query';
import type { Actor } from '@/engine/base/actor';
import { findWork } from '@/lib/tasks/store/find-work';
import { scopeOf } from '@/engine/base/scope';
import { readLoads, STRANDED_CAP } from './read-loads';
import {
  LOAD_DIMENSIONS,
  type FlowDay,
  type Load,
  type Overview,
  type OverviewQuery,
} from './schemas';

const SUM_DAYS = `${WITH_UNFOLDED_FLOW}
  SELECT d.*, sums.* FROM unnest($1::timestamptz[], $2::timestamptz[]) AS d ("from", before),
    LATERAL (
      SELECT coalesce(sum(arrived), 0)::int4 AS arrived, coalesce(sum(completed), 0)::int4 AS completed
      FROM (SELECT work, at, arrived::int8, completed::int8 FROM flow_tallies UNION ALL TABLE unfolded) flow
      WHERE work = ANY ($3) AND at >= d."from" AND at < d.before
    ) sums
  ORDER BY d."from"`;

/** Arrivals and completions on each of the last days, by the caller's own calendar. */
function readFlow({ days, timeZone }: OverviewQuery, work: string[]): Promise<FlowDay[]> {
  const now = DateTime.fromJSDate(clock.now(), { zone: timeZone });
  const midnights = range(1 - days, 2).map((offset) =>
    now.plus({ days: offset }).startOf('day').toJSDate(),
  );
  return queryOnce(SUM_DAYS, [midnights.slice(0, -1), midnights.slice(1), work]);
}

const NO_LOAD: Load = { open: 0, unheld: 0, overdue: 0, stranded: 0, oldestAt: null };

export async function readOverview(actor: Actor, options: OverviewQuery): Promise<Overview> {
  const work = await findWork(scopeOf(actor).reads);
  const [loads, flow] = await Promise.all([readLoads(options, work), readFlow(options, work)]);
  const all = loads.find(({ dimension }) => dimension === 'all') ?? NO_LOAD;
  const lists = LOAD_DIMENSIONS.map((wanted) => {
    const rows = loads.filter(({ dimension }) => dimension === wanted);
    const items = rows.map((row) => omit(row, ['dimension', 'count']));
    return [wanted, { items, count: rows[0]?.count ?? 0 }];
  });
  return {
    total: pick(all, ['open', 'unheld', 'overdue', 'stranded', 'oldestAt']),
    strandedCap: STRANDED_CAP,
    by: Object.fromEntries(lists),
    flow,
  };
}
