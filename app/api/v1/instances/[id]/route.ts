import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { readInstance } from '@/lib/instances/read-instance';
import { instanceDetail, instanceQuery } from '@/lib/instances/schemas';

export const GET = route(
  {
    summary: 'Read an instance; admins get its variables too',
    access: 'manager',
    params: rowParams,
    query: instanceQuery,
    response: instanceDetail,
  },
  ({ actor, params, query }) => readInstance(actor, params.id, query.variables),
);
