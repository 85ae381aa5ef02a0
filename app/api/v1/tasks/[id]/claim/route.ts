import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { commandBody } from '@/lib/tasks/request-schemas';
import { runCommand } from '@/lib/tasks/run-command';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Claim a task',
    access: 'worker',
    params: rowParams,
    body: commandBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'claim', ...body }),
);
