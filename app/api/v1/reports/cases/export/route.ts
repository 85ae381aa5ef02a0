import { route } from '@/lib/api/route/route';
import { exportCaseReport } from '@/lib/oversight/reports/case-report';
import { caseReportQuery } from '@/lib/oversight/reports/schemas';

export const GET = route(
  {
    summary: 'Export the report on cases as CSV',
    permission: 'work.read',
    query: caseReportQuery,
    produces: 'text/csv',
  },
  ({ actor, query }) => exportCaseReport(actor, query),
);
