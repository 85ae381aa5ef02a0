import { route } from '@/lib/api/route/route';
import { exportReport } from '@/lib/oversight/reports/export-report';
import { reportFilters } from '@/lib/oversight/reports/schemas';

export const GET = route(
  {
    summary: 'Export a report as CSV',
    permission: 'work.read',
    query: reportFilters,
    produces: 'text/csv',
  },
  ({ actor, query }) => exportReport(actor, query),
);
