import { previewOffboarding } from '@/lib/attention/previews';
import { leavingPreview } from '@/lib/attention/schemas';
import { directoryParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { offboardingBody } from '@/lib/offboarding/schemas';

export const POST = route(
  {
    summary: "Say where offboarding would leave a person's tasks",
    access: 'admin',
    params: directoryParams,
    body: offboardingBody,
    response: leavingPreview,
  },
  ({ actor, params, body }) => previewOffboarding(actor, params.id, body),
);
