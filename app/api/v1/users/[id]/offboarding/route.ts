import { directoryParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { readOffboarding } from '@/lib/offboarding/read-offboarding';
import { offboardingBody, offboardingStatus } from '@/lib/offboarding/schemas';
import { startOffboarding } from '@/lib/offboarding/start-offboarding';

export const GET = route(
  {
    summary: "Follow a person's offboarding",
    access: 'admin',
    params: directoryParams,
    response: offboardingStatus,
  },
  ({ params }) => readOffboarding(params.id),
);

export const POST = route(
  {
    summary: 'Deactivate a person and move all that they hold',
    access: 'admin',
    params: directoryParams,
    body: offboardingBody,
    response: offboardingStatus,
    status: 202,
  },
  ({ actor, params, body }) => startOffboarding(actor, params.id, body),
);
