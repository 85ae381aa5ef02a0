import type { Actor } from '@/engine/base/actor';
import type { JobErrorBody, JobOutcome } from './schemas';
import { withJob } from './with-job';

/** Ends a job with a BPMN error. One that nothing catches is an incident. */
export function raiseJobError(actor: Actor, id: string, body: JobErrorBody): Promise<JobOutcome> {
  const { leaseId, errorCode: code, message = null, variables } = body;
  const raised = { kind: 'error', code, message, variables: variables ?? {} } as const;
  return withJob({ actor, id, leaseId, action: 'job.error_raised' }, ({ key }, end) =>
    end({ type: 'raise', key, raised }),
  );
}
