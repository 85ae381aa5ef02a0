import { listProcesses } from '@/lib/deployments/list-processes';
import { processListQuery, processPage } from '@/lib/deployments/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'List the processes that the caller may start',
    access: 'worker',
    query: processListQuery,
    response: processPage,
  },
  ({ actor, query }) => listProcesses(actor, query),
);
