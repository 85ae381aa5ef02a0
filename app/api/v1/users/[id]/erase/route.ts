import { route } from '@/lib/api/route/route';
import { erasePerson } from '@/lib/installation/erasure/erase-person';
import { erasure } from '@/lib/installation/erasure/schemas';
import { directoryParams } from '@/lib/platform/requests/fields';

export const POST = route(
  {
    summary: 'Replace a deactivated person with a pseudonym, everywhere and for good',
    permission: 'directory.administer',
    params: directoryParams,
    response: erasure,
    commitsInSteps: true,
  },
  ({ actor, params }) => erasePerson(actor, params.id),
);
