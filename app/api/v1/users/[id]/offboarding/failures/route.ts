import { directoryParams } from '@/lib/http/fields';
import { pageOf, pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listFailures } from '@/lib/offboarding/read-offboarding';
import { offboardingFailure } from '@/lib/offboarding/schemas';

export const GET = route(
  {
    summary: 'List what an offboarding could not move',
    access: 'admin',
    params: directoryParams,
    query: pageQuery,
    response: pageOf(offboardingFailure),
  },
  ({ params, query }) => listFailures(params.id, query),
);
