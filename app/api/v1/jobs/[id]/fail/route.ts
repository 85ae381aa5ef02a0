import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { failJob } from '@/lib/jobs/fail-job';
import { failJobBody, jobOutcome } from '@/lib/jobs/schemas';

export const POST = route(
  {
    summary: 'Report that a job failed, so that it is tried again',
    access: 'admin',
    params: rowParams,
    body: failJobBody,
    response: jobOutcome,
  },
  ({ actor, params, body }) => failJob(actor, params.id, body),
);
