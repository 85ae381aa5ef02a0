import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { completeTask } from '@/lib/tasks/complete-task';
import { completeBody } from '@/lib/tasks/request-schemas';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Complete a task that you hold',
    access: 'worker',
    params: rowParams,
    body: completeBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => completeTask(actor, params.id, body),
);
