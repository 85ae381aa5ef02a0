import { route } from '@/lib/api/route/route';
import { directoryParams } from '@/lib/platform/requests/fields';
import { explainRights } from '@/lib/people/access/describe-rights';
import { explainedRights } from '@/lib/people/access/schemas';

export const GET = route(
  {
    summary: 'Read what somebody can reach, and why',
    permission: 'directory.administer',
    params: directoryParams,
    response: explainedRights,
  },
  ({ params }) => explainRights(params.id),
);
