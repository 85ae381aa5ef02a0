import { z } from 'zod';
import { route } from '@/lib/api/route/route';
import { activateJobs } from '@/lib/processes/jobs/activate-jobs';
import { awaitJobs } from '@/lib/processes/jobs/await-jobs';
import { activateBody, leasedJob } from '@/lib/processes/jobs/schemas';
import { requireJobType } from '@/lib/processes/jobs/with-job';

export const POST = route(
  {
    summary: 'Lease jobs for a worker',
    permission: 'jobs.work',
    body: activateBody,
    response: z.object({ items: z.array(leasedJob) }),
    async wait({ actor, body, request }) {
      requireJobType(actor, body.type);
      await awaitJobs([body], body.waitMs, request.signal);
    },
  },

  // A worker that hung up while waiting would never learn of its leases.
  async ({ body, request }) => (request.signal.aborted ? { items: [] } : activateJobs(body)),
);
