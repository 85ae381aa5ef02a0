import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { raiseJobError } from '@/lib/jobs/raise-job-error';
import { jobErrorBody, jobOutcome } from '@/lib/jobs/schemas';

export const POST = route(
  {
    summary: 'End a job with a BPMN error',
    access: 'admin',
    params: rowParams,
    body: jobErrorBody,
    response: jobOutcome,
  },
  ({ actor, params, body }) => raiseJobError(actor, params.id, body),
);
