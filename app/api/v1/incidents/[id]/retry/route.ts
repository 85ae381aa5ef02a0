import { z } from 'zod';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { retryIncident } from '@/lib/incidents/retry-incident';
import { incident } from '@/lib/incidents/schemas';
import { instanceDetail, variables } from '@/lib/instances/schemas';

export const POST = route(
  {
    summary: 'Correct variables and try the failed step again',
    access: 'admin',
    params: rowParams,
    body: z.strictObject({ variables: variables.optional() }),
    response: instanceDetail.extend({
      raised: z
        .array(incident)
        .describe('Where it stuck this time, also in a called or calling instance.'),
    }),
  },
  ({ actor, params, body }) => retryIncident(actor, params.id, body.variables),
);
