import { route } from '@/lib/http/route';
import { exportTasks } from '@/lib/tasks/export-tasks';
import { exportQuery } from '@/lib/tasks/request-schemas';

export const GET = route(
  { summary: 'Export tasks as CSV', access: 'manager', query: exportQuery, produces: 'text/csv' },
  ({ actor, query }) => exportTasks(actor, query),
);
