import { route } from '@/lib/api/route/route';
import { readCaseReport } from '@/lib/oversight/reports/case-report';
import { caseReport, caseReportQuery } from '@/lib/oversight/reports/schemas';

export const GET = route(
  {
    summary: 'Report cases by process and month: counts, durations, outcomes and totals',
    permission: 'work.read',
    query: caseReportQuery,
    response: caseReport,
  },
  ({ actor, query }) => readCaseReport(actor, query),
);
