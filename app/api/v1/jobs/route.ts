import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listJobs } from '@/lib/jobs/list-jobs';
import { jobsQuery, listedJob } from '@/lib/jobs/schemas';

export const GET = route(
  {
    summary: 'List open jobs, newest first',
    access: 'admin',
    query: jobsQuery,
    response: pageOf(listedJob),
  },
  ({ query }) => listJobs(query),
);
