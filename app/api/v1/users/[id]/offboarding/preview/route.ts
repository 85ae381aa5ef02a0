import { previewOffboarding } from '@/lib/oversight/attention/previews';
import { leavingPreview } from '@/lib/oversight/attention/schemas';
import { directoryParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { offboardingBody } from '@/lib/tasks/offboarding/schemas';

export const POST = route(
  {
    summary: "Say where offboarding would leave a person's tasks",
    permission: 'directory.administer',
    params: directoryParams,
    body: offboardingBody,
    response: leavingPreview,
  },
  ({ actor, params, body }) => previewOffboarding(actor, params.id, body),
);
