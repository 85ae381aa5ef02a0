import { route } from '@/lib/http/route';
import { bulkBody } from '@/lib/tasks/request-schemas';
import { runBulk } from '@/lib/tasks/run-bulk';
import { bulkResults } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Run one command on many tasks',
    access: 'worker',
    body: bulkBody,
    response: bulkResults,
  },
  ({ actor, body }) => runBulk(actor, body),
);
