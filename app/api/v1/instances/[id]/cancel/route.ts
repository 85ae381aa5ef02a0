import { z } from 'zod';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { cancelInstance } from '@/lib/instances/cancel-instance';
import { cancelBody, instanceDetail } from '@/lib/instances/schemas';

export const POST = route(
  {
    summary: 'Cancel an instance, with those that it called',
    access: 'manager',
    params: rowParams,
    body: cancelBody,
    response: instanceDetail.extend({
      changed: z.boolean().describe('False if it was cancelled already.'),
    }),
  },
  ({ actor, params, body }) => cancelInstance(actor, params.id, body.reason),
);
