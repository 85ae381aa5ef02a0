import { route } from '@/lib/api/route/route';
import { processParams } from '@/lib/processes/deployments/schemas';
import { countRunning } from '@/lib/processes/instances/changes/plan-migration';
import { runningVersions } from '@/lib/processes/instances/changes/schemas';

export const GET = route(
  {
    summary: 'Count the running instances of each version of a process',
    permission: 'work.read',
    params: processParams,
    response: runningVersions,
  },
  ({ actor, params }) => countRunning(actor, params.id),
);
