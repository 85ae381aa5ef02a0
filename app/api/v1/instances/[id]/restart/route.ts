import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { restartInstance } from '@/lib/processes/instances/changes/restart-instance';
import { changedInstance, changeBody } from '@/lib/processes/instances/changes/schemas';

export const POST = route(
  {
    summary: 'Start a new case as an ended one was started, on the latest version',
    permission: 'instances.repair',
    params: rowParams,
    body: changeBody,
    response: changedInstance,
  },
  ({ actor, params, body }) => restartInstance(actor, params.id, body),
);
