import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { changeInstance } from '@/lib/processes/instances/changes/change-instance';
import { migration } from '@/lib/processes/instances/changes/move-and-migrate';
import { changedInstance, migrateBody } from '@/lib/processes/instances/changes/schemas';

export const POST = route(
  {
    summary: 'Take a running instance to another version of its process',
    permission: 'instances.repair',
    params: rowParams,
    body: migrateBody,
    response: changedInstance,
  },
  ({ actor, params, body }) => changeInstance(actor, params.id, body, migration(body)),
);
