import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { offerBody } from '@/lib/tasks/request-schemas';
import { runCommand } from '@/lib/tasks/run-command';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Offer a task to a role',
    access: 'worker',
    params: rowParams,
    body: offerBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => runCommand(actor, params.id, { type: 'offer', ...body }),
);
