import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { consultColleague } from '@/lib/tasks/commands/consult';
import { consultBody } from '@/lib/tasks/store/request-schemas';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Ask a colleague about a task that one holds',
    permission: 'inbox.work',
    params: rowParams,
    body: consultBody,
    response: taskHeader,
    status: 201,
  },
  ({ actor, params, body }) => consultColleague(actor, params.id, body),
);
