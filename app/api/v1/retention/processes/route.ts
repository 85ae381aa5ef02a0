import { route } from '@/lib/api/route/route';
import { listProcessRetentions } from '@/lib/installation/retention/process-retention';
import { processRetention } from '@/lib/installation/retention/schemas';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';

export const GET = route(
  {
    summary: 'List how long the data of each process is kept',
    permission: 'settings.change',
    query: pageQuery,
    response: pageOf(processRetention),
  },
  ({ query }) => listProcessRetentions(query),
);
