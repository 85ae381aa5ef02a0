import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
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
