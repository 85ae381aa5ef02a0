import { route } from '@/lib/api/route/route';
import { processParams, versionQuery } from '@/lib/processes/deployments/schemas';
import { listElements } from '@/lib/processes/instances/changes/plan-migration';
import { elementList } from '@/lib/processes/instances/changes/schemas';

export const GET = route(
  {
    summary: 'List the elements of a version, at which a token can be',
    permission: 'work.read',
    params: processParams,
    query: versionQuery,
    response: elementList,
  },
  ({ actor, params, query }) => listElements(actor, params.id, query.version),
);
