import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { listFailures } from '@/lib/processes/instances/batches/read-batches';
import { batchFailure } from '@/lib/processes/instances/batches/schemas';

export const GET = route(
  {
    summary: 'List the instances at which a batch failed',
    permission: 'instances.repair',
    params: rowParams,
    query: pageQuery,
    response: pageOf(batchFailure),
  },
  ({ params, query }) => listFailures(params.id, query),
);
