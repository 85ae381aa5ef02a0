import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listJobs } from '@/lib/processes/jobs/list-jobs';
import { jobsQuery, listedJob } from '@/lib/processes/jobs/schemas';

export const GET = route(
  {
    summary: 'List open jobs, newest first',
    permission: 'instances.repair',
    query: jobsQuery,
    response: pageOf(listedJob),
  },
  ({ query }) => listJobs(query),
);
