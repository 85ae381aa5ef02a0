import { route } from '@/lib/api/route/route';
import { bulkBody } from '@/lib/tasks/store/request-schemas';
import { runBulk } from '@/lib/tasks/bulk/run-bulk';
import { bulkResults } from '@/lib/tasks/store/schemas';
import { completeTasks } from '@/lib/processes/user-tasks/complete-tasks';

export const POST = route(
  {
    summary: 'Run one command on many tasks',
    permission: 'inbox.work',
    body: bulkBody,
    response: bulkResults,
  },
  ({ actor, body }) =>
    body.command === 'complete' ? completeTasks(actor, body) : runBulk(actor, body),
);
