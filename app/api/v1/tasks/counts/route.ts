import { route } from '@/lib/http/route';
import { countTasks } from '@/lib/tasks/count-tasks';
import { taskCounts } from '@/lib/tasks/schemas';

export const GET = route(
  { summary: 'Count the tasks in your views', access: 'worker', response: taskCounts },
  ({ actor }) => countTasks(actor),
);
