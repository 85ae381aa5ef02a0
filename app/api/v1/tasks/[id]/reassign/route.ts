import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { reassignBody } from '@/lib/tasks/request-schemas';
import { runCommand } from '@/lib/tasks/run-command';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Give a task to somebody, or to nobody',
    access: 'worker',
    params: rowParams,
    body: reassignBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'reassign', ...body }),
);
