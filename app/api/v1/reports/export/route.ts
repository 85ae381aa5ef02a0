import { route } from '@/lib/http/route';
import { exportReport } from '@/lib/reports/export-report';
import { reportFilters } from '@/lib/reports/schemas';

export const GET = route(
  {
    summary: 'Export a report as CSV',
    access: 'manager',
    query: reportFilters,
    produces: 'text/csv',
  },
  ({ query }) => exportReport(query),
);
