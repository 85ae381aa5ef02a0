import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { deleteInstance } from '@/lib/installation/retention/delete-instance';
import { readInstance } from '@/lib/processes/instances/read-instance';
import { instanceDetail, instanceQuery } from '@/lib/processes/instances/schemas';

export const GET = route(
  {
    summary: 'Read an instance; admins get its variables too',
    permission: ['work.read', 'instances.start'],
    params: rowParams,
    query: instanceQuery,
    response: instanceDetail,
  },
  ({ actor, params, query }) => readInstance(actor, params.id, query.variables),
);

export const DELETE = route(
  {
    summary: 'Purge the data and business key of an ended instance, and of those that it called',
    permission: 'instances.repair',
    params: rowParams,
  },
  ({ actor, params }) => deleteInstance(actor, params.id),
);
