import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { completeBody } from '@/lib/tasks/store/request-schemas';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Complete a task that you hold',
    permission: 'inbox.work',
    params: rowParams,
    body: completeBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => completeTask(actor, params.id, body),
);
