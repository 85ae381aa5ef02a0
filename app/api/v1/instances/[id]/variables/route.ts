import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { instanceDetail, variablesBody } from '@/lib/instances/schemas';
import { setVariables } from '@/lib/instances/set-variables';

export const PATCH = route(
  {
    summary: 'Set variables of an active instance',
    access: 'admin',
    params: rowParams,
    body: variablesBody,
    response: instanceDetail,
  },
  ({ actor, params, body }) => setVariables(actor, params.id, body),
);
