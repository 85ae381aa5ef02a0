import { route } from '@/lib/api/route/route';
import { countTasks } from '@/lib/tasks/store/lists/count-tasks';
import { taskCounts } from '@/lib/tasks/store/schemas';

export const GET = route(
  { summary: 'Count the tasks in your views', permission: 'inbox.read', response: taskCounts },
  ({ actor }) => countTasks(actor),
);
