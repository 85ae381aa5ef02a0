import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { completeJob } from '@/lib/jobs/complete-job';
import { completeJobBody, jobOutcome } from '@/lib/jobs/schemas';

export const POST = route(
  {
    summary: 'Complete a job',
    access: 'admin',
    params: rowParams,
    body: completeJobBody,
    response: jobOutcome,
  },
  ({ actor, params, body }) => completeJob(actor, params.id, body),
);
