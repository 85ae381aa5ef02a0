import { readProcess } from '@/lib/processes/deployments/read-process';
import { processDetail, processParams, versionQuery } from '@/lib/processes/deployments/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Read a process, with its start form and versions',
    permission: 'inbox.read',
    params: processParams,
    query: versionQuery,
    response: processDetail,
  },
  ({ actor, params, query }) => readProcess(actor, params.id, query.version),
);
