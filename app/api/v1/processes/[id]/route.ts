import { readProcess } from '@/lib/deployments/read-process';
import { processDetail, processParams, versionQuery } from '@/lib/deployments/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Read a process, with its start form and versions',
    access: 'worker',
    params: processParams,
    query: versionQuery,
    response: processDetail,
  },
  ({ actor, params, query }) => readProcess(actor, params.id, query.version),
);
