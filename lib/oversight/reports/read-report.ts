import type { Actor } from '@/engine/base/actor';
import { planReport, type Plan } from './plan-report';
import { figuresOf, readRows } from './read-rows';
import type { Figures, Report, ReportQuery } from './schemas';

const NO_TIMES = { median: null, p90: null };
const NOTHING = { completed: 0, waiting: NO_TIMES, handling: NO_TIMES, onTime: 0, late: 0 };

async function readTotal({ scope, source }: Plan): Promise<Figures> {
  const by = scope.key === undefined ? 'all' : 'process';
  const [total] = await source.measure({ ...scope, by }, [{ key: scope.key ?? '', element: '' }]);
  return figuresOf(total ?? NOTHING);
}

/** How long the tasks completed in a period waited and took, and how many were on time. */
export async function readReport(
  actor: Actor,
  { limit, ...filters }: ReportQuery,
): Promise<Report> {
  const plan = await planReport(actor, filters);
  const [total, subjects] = await Promise.all([readTotal(plan), plan.source.rank(plan.scope)]);
  return {
    from: plan.scope.from,
    before: plan.scope.before,
    exact: plan.exact,
    total,
    items: await readRows(plan, subjects.slice(0, limit)),
    count: subjects.length,
  };
}
