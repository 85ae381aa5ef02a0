import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { enqueueBody } from '@/lib/tasks/store/request-schemas';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Move a task into or out of a queue',
    permission: 'inbox.work',
    params: rowParams,
    body: enqueueBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'enqueue', ...body }),
);
