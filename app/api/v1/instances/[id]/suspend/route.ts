import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { changeInstance } from '@/lib/processes/instances/changes/change-instance';
import { suspension } from '@/lib/processes/instances/changes/suspend';
import { changedInstance, changeBody } from '@/lib/processes/instances/changes/schemas';

export const POST = route(
  {
    summary: "Suspend an instance's whole case",
    permission: 'instances.repair',
    params: rowParams,
    body: changeBody,
    response: changedInstance,
  },
  ({ actor, params, body }) => changeInstance(actor, params.id, body, suspension),
);
