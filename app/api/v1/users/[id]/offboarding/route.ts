import { directoryParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { readOffboarding } from '@/lib/tasks/offboarding/read-offboarding';
import { offboardingBody, offboardingStatus } from '@/lib/tasks/offboarding/schemas';
import { startOffboarding } from '@/lib/tasks/offboarding/start-offboarding';

export const GET = route(
  {
    summary: "Follow a person's offboarding",
    permission: 'directory.administer',
    params: directoryParams,
    response: offboardingStatus,
  },
  ({ params }) => readOffboarding(params.id),
);

export const POST = route(
  {
    summary: 'Deactivate a person and move all that they hold',
    permission: 'directory.administer',
    params: directoryParams,
    body: offboardingBody,
    response: offboardingStatus,
    status: 202,
  },
  ({ actor, params, body }) => startOffboarding(actor, params.id, body),
);
