import { omit, pick } from 'es-toolkit';
import { updateTallies } from '@/lib/oversight/tallies/update-tallies';
import { readFlow } from './read-flow';
import { readLoads, STRANDED_CAP } from './read-loads';
import { LOAD_DIMENSIONS, type Load, type Overview, type OverviewQuery } from './schemas';

const NO_LOAD: Load = { open: 0, unheld: 0, overdue: 0, stranded: 0, oldestAt: null };

export async function readOverview(options: OverviewQuery): Promise<Overview> {
  await updateTallies();
  const [loads, flow] = await Promise.all([readLoads(options), readFlow(options)]);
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
