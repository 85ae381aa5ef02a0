import { route } from '@/lib/api/route/route';
import { exportTasks } from '@/lib/tasks/lists/list-tasks';
import { exportQuery } from '@/lib/tasks/store/request-schemas';

export const GET = route(
  {
    summary: 'Export tasks as CSV',
    permission: 'work.read',
    query: exportQuery,
    produces: 'text/csv',
  },
  ({ actor, query }) => exportTasks(actor, query),
);
