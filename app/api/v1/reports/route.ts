import { route } from '@/lib/api/route/route';
import { readReport } from '@/lib/oversight/reports/read-report';
import { report, reportQuery } from '@/lib/oversight/reports/schemas';

export const GET = route(
  {
    summary: 'Report waiting time, handling time and on-time share for a period',
    permission: 'work.read',
    query: reportQuery,
    response: report,
  },
  ({ actor, query }) => readReport(actor, query),
);
