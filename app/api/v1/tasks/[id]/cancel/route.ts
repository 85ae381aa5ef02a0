import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { cancelBody } from '@/lib/tasks/store/request-schemas';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Cancel a standalone task',
    permission: 'inbox.work',
    params: rowParams,
    body: cancelBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'cancel', ...body }),
);
