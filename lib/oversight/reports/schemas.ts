import { z } from 'zod';
import { EXACT_LIMIT } from '@/lib/oversight/store/report-source';
import { moment, timestamp } from '@/lib/platform/requests/fields';
import { MAX_PAGE_SIZE } from '@/lib/platform/requests/paging';

export const REPORT_DIMENSIONS = ['process', 'step', 'queue', 'person'] as const;
export type ReportDimension = (typeof REPORT_DIMENSIONS)[number];

export const reportFilters = z
  .object({
    by: z.enum(REPORT_DIMENSIONS).default('process'),
    from: moment.optional().describe('By default, 30 days earlier than `before`.'),
    before: moment.optional().describe('By default, the next midnight in UTC.'),
    processId: z.string().min(1).optional().describe('With `by=step`: only its steps.'),
  })
  .refine(({ by, processId }) => processId === undefined || by === 'step', {
    path: ['processId'],
    message: 'Only a report by step can be narrowed to one process. Add by=step.',
  });
export type ReportFilters = z.infer<typeof reportFilters>;

export const reportQuery = reportFilters.safeExtend({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(50),
});
export type ReportQuery = z.infer<typeof reportQuery>;

const seconds = z.number().nullable().describe('In seconds.');
const spread = z.object({ median: seconds, p90: seconds });

const figures = z.object({
  completed: z.int(),
  waiting: spread.describe('From its creation until its performer last got the task.'),
  handling: spread.describe('From then until it was completed.'),
  onTime: z.int(),
  late: z.int(),
  onTimeShare: z.number().nullable().describe('From 0 to 1, of the tasks that had a due date.'),
});
export type Figures = z.infer<typeof figures>;

const reportRow = figures.extend({
  id: z.string().describe("For a step, its process's."),
  name: z.string(),
  elementId: z.string().nullable(),
  elementName: z.string().nullable(),
});
export type ReportRow = z.infer<typeof reportRow>;

export const report = z.object({
  from: timestamp,
  before: timestamp,
  exact: z
    .boolean()
    .describe(
      `False when over ${EXACT_LIMIT} tasks were completed in the period. It is then widened to whole UTC days, as \`from\` and \`before\` show, and times are within 5% or a second. Counts are always exact.`,
    ),
  total: figures,
  items: z.array(reportRow).describe('Those with the most completed tasks come first.'),
  count: z.int().describe('How many rows there are, listed or not. The export has them all.'),
});
export type Report = z.infer<typeof report>;
