import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { reassignBody } from '@/lib/tasks/store/request-schemas';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Give a task to somebody, or to nobody',
    permission: 'inbox.work',
    params: rowParams,
    body: reassignBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'reassign', ...body }),
);
