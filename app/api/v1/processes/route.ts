import { listProcesses } from '@/lib/processes/deployments/list-processes';
import { processListQuery, processPage } from '@/lib/processes/deployments/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List the processes that the caller may start',
    permission: 'inbox.read',
    query: processListQuery,
    response: processPage,
  },
  ({ actor, query }) => listProcesses(actor, query),
);
