import { z } from 'zod';
import { directoryParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { previewOffboarding } from '@/lib/offboarding/preview-offboarding';
import { offboardingBody } from '@/lib/offboarding/schemas';
import { destinationCounts } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: "Say where offboarding would leave a person's tasks, up to 10,000 of them",
    access: 'admin',
    params: directoryParams,
    body: offboardingBody,
    response: z.object({ destinations: destinationCounts }),
  },
  ({ actor, params, body }) => previewOffboarding(actor, params.id, body),
);
