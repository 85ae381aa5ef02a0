import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { readInstance } from '@/lib/instances/read-instance';
import { instanceDetail } from '@/lib/instances/schemas';

export const GET = route(
  {
    summary: 'Read an instance; admins get its variables too',
    access: 'manager',
    params: rowParams,
    response: instanceDetail,
  },
  ({ actor, params }) => readInstance(actor, params.id),
);
