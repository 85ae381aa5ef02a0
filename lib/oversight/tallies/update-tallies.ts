import { clock } from '@/lib/platform/basics/clock';
import type { Chore } from '@/lib/platform/chores/chore';
import { query, queryOnce } from '@/lib/platform/db/query';
import { transaction, liftTimeouts } from '@/lib/platform/db/transaction';
import {
  DROP_EMPTY,
  FIND_OLDEST,
  FOLD_ALL_TASKS,
  FOLD_DELTAS,
  SET_CLOCK,
} from '@/lib/oversight/store/fold-sql';

/** Nodes take turns. Nothing is lost in a crash: the deltas go in the commit that counts them. */
function inTurn(work: (before: string, now: string) => Promise<void>): Promise<void> {
  return transaction(async () => {
    await query("SELECT pg_advisory_xact_lock(hashtext('baton.tallies'))");
    const now = clock.iso();
    const [folded] = await query<{ before: string }>(SET_CLOCK, [now]);
    await work(folded?.before ?? '-infinity', now);
  });
}

/** Brings the tallies up to this moment. */
export function updateTallies(): Promise<void> {
  return inTurn(async (before, now) => {
    const stale = await queryOnce(FOLD_DELTAS, [before, now]);
    if (stale.length > 0) await queryOnce(FIND_OLDEST, [JSON.stringify(stale)]);
    await query(DROP_EMPTY);
  });
}

/** Counts every task afresh, after tasks were written with the triggers off. Work can go on. */
export function rebuildTallies(): Promise<void> {
  return inTurn(async (_, now) => {
    await liftTimeouts();
    await queryOnce("SET LOCAL work_mem = '64MB'");
    for (const table of ['open_tallies', 'audience_tallies', 'flow_tallies', 'completion_tallies'])
      await queryOnce(`DELETE FROM ${table}`);
    await queryOnce(FOLD_ALL_TASKS, [now, now]);
  });
}

export const chores: Chore[] = [
  {
    // Readers add what has changed, or fallen due, since the last fold. This keeps their share small.
    name: 'update-tallies',
    everyMs: 2000,
    async run(): Promise<void> {
      const waiting = await query(
        'SELECT FROM task_deltas UNION ALL SELECT FROM tally_clock WHERE at < $1 LIMIT 1',
        [new Date(clock.ms() - 60_000)],
      );
      if (waiting.length > 0) await updateTallies();
    },
  },
];
