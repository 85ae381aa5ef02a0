import { route } from '@/lib/api/route/route';
import { exportReport } from '@/lib/oversight/reports/export-report';
import { reportFilters } from '@/lib/oversight/reports/schemas';

export const GET = route(
  {
    summary: 'Export a report as CSV',
    access: 'manager',
    query: reportFilters,
    produces: 'text/csv',
  },
  ({ query }) => exportReport(query),
);
