import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { completeJob } from '@/lib/processes/jobs/complete-job';
import { completeJobBody, jobOutcome } from '@/lib/processes/jobs/schemas';

export const POST = route(
  {
    summary: 'Complete a job',
    permission: 'jobs.work',
    params: rowParams,
    body: completeJobBody,
    response: jobOutcome,
  },
  ({ actor, params, body }) => completeJob(actor, params.id, body),
);
