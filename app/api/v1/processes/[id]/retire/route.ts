import { route } from '@/lib/api/route/route';
import { setRetired } from '@/lib/processes/deployments/retire-process';
import { processParams } from '@/lib/processes/deployments/schemas';
import { changeBody, retirement } from '@/lib/processes/instances/changes/schemas';

export const POST = route(
  {
    summary: 'Retire a process, so that nothing starts it',
    permission: 'instances.repair',
    params: processParams,
    body: changeBody,
    response: retirement,
  },
  ({ actor, params, body }) => setRetired(actor, params.id, true, body),
);
