import { chunk } from 'es-toolkit';
import { csvResponse } from '@/lib/platform/requests/csv';
import type { Actor } from '@/engine/base/actor';
import { planReport } from './plan-report';
import { readRows } from './read-rows';
import type { ReportFilters } from './schemas';

const BATCH = 500;

const FIGURE_COLUMNS = [
  'completed',
  'waitingMedianSeconds',
  'waitingP90Seconds',
  'handlingMedianSeconds',
  'handlingP90Seconds',
  'onTime',
  'late',
  'onTimeShare',
  'from',
  'before',
  'exact',
];

export async function exportReport(actor: Actor, filters: ReportFilters): Promise<Response> {
  const plan = await planReport(actor, filters);
  const { scope, exact } = plan;
  const subjects = await plan.source.rank(scope);

  async function* batches(): AsyncGenerator<Record<string, unknown>[]> {
    for (const some of chunk(subjects, BATCH)) {
      yield (await readRows(plan, some)).map((row) => ({
        ...row,
        waitingMedianSeconds: row.waiting.median,
        waitingP90Seconds: row.waiting.p90,
        handlingMedianSeconds: row.handling.median,
        handlingP90Seconds: row.handling.p90,
        from: scope.from,
        before: scope.before,
        exact,
      }));
    }
  }
  const stepColumns = scope.by === 'step' ? ['elementId', 'elementName'] : [];
  const columns = ['id', 'name', ...stepColumns, ...FIGURE_COLUMNS];
  return csvResponse(`report-by-${scope.by}.csv`, columns, batches());
}
