import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { failJob } from '@/lib/processes/jobs/fail-job';
import { failJobBody, jobOutcome } from '@/lib/processes/jobs/schemas';

export const POST = route(
  {
    summary: 'Report that a job failed, so that it is tried again',
    permission: 'jobs.work',
    params: rowParams,
    body: failJobBody,
    response: jobOutcome,
  },
  ({ actor, params, body }) => failJob(actor, params.id, body),
);
