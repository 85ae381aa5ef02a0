import { clock } from '@/lib/platform/basics/clock';
import { query, queryOnce } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { FIND_OLDEST, FOLD_ALL_TASKS, FOLD_DELTAS } from '@/lib/oversight/store/fold-sql';

const SET_CLOCK = `
  WITH wound AS (INSERT INTO tally_clock VALUES (true, $1) ON CONFLICT (id) DO UPDATE SET at = $1)
  SELECT at AS before FROM tally_clock`;

const DROP_EMPTY = `
  WITH emptied AS (DELETE FROM open_tallies WHERE open = 0),
    dispersed AS (DELETE FROM audience_tallies WHERE open = 0)
  DELETE FROM completion_tallies WHERE completed = 0`;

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
    await queryOnce("SET LOCAL work_mem = '64MB'");
    for (const table of ['open_tallies', 'audience_tallies', 'flow_tallies', 'completion_tallies'])
      await queryOnce(`DELETE FROM ${table}`);
    await queryOnce(FOLD_ALL_TASKS, [now, now]);
  });
}
