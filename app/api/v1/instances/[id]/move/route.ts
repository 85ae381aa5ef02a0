import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { changeInstance } from '@/lib/processes/instances/changes/change-instance';
import { tokenMove } from '@/lib/processes/instances/changes/move-and-migrate';
import { changedInstance, moveBody } from '@/lib/processes/instances/changes/schemas';

export const POST = route(
  {
    summary: 'Withdraw the tokens at one element, and start one at another',
    permission: 'instances.repair',
    params: rowParams,
    body: moveBody,
    response: changedInstance,
  },
  ({ actor, params, body }) => changeInstance(actor, params.id, body, tokenMove(body)),
);
