import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { instanceDetail, variablesBody } from '@/lib/processes/instances/schemas';
import { setVariables } from '@/lib/processes/instances/set-variables';

export const PATCH = route(
  {
    summary: 'Set variables of an active instance',
    permission: 'instances.repair',
    params: rowParams,
    body: variablesBody,
    response: instanceDetail,
  },
  ({ actor, params, body }) => setVariables(actor, params.id, body),
);
