import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { enqueueBody } from '@/lib/tasks/request-schemas';
import { runCommand } from '@/lib/tasks/run-command';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Move a task into or out of a queue',
    access: 'worker',
    params: rowParams,
    body: enqueueBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'enqueue', ...body }),
);
