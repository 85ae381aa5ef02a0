import { z } from 'zod';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { cancelInstance } from '@/lib/processes/instances/cancel-instance';
import { cancelBody, instanceDetail } from '@/lib/processes/instances/schemas';

export const POST = route(
  {
    summary: 'Cancel an instance, with those that it called',
    permission: 'work.manage',
    params: rowParams,
    body: cancelBody,
    response: instanceDetail.extend({
      changed: z.boolean().describe('False if it was cancelled already.'),
    }),
  },
  ({ actor, params, body }) => cancelInstance(actor, params.id, body.reason),
);
