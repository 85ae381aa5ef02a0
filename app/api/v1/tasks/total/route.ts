import { route } from '@/lib/api/route/route';
import { totalOfTasks } from '@/lib/tasks/lists/list-tasks';
import { totalQuery } from '@/lib/tasks/store/request-schemas';
import { taskTotal } from '@/lib/tasks/store/schemas';

export const GET = route(
  {
    summary: 'Count the tasks of one list exactly, however many they are',
    permission: 'inbox.read',
    query: totalQuery,
    response: taskTotal,
  },
  ({ actor, query }) => totalOfTasks(actor, query),
);
