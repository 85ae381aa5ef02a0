import { route } from '@/lib/http/route';
import { readReport } from '@/lib/reports/read-report';
import { report, reportQuery } from '@/lib/reports/schemas';

export const GET = route(
  {
    summary: 'Report waiting time, handling time and on-time share for a period',
    access: 'manager',
    query: reportQuery,
    response: report,
  },
  ({ query }) => readReport(query),
);
