import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { cancelBody } from '@/lib/tasks/request-schemas';
import { runCommand } from '@/lib/tasks/run-command';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Cancel a standalone task',
    access: 'worker',
    params: rowParams,
    body: cancelBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'cancel', ...body }),
);
