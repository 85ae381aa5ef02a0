import { directoryParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listFailures } from '@/lib/tasks/offboarding/read-offboarding';
import { offboardingFailure } from '@/lib/tasks/offboarding/schemas';

export const GET = route(
  {
    summary: 'List what an offboarding could not move',
    permission: 'directory.administer',
    params: directoryParams,
    query: pageQuery,
    response: pageOf(offboardingFailure),
  },
  ({ params, query }) => listFailures(params.id, query),
);
