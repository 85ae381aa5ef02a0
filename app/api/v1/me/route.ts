import type { Caller } from '@/lib/auth/find-caller';
import { profileFields, user } from '@/lib/directory/schemas';
import { updateProfile } from '@/lib/directory/update-profile';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Read the caller', access: 'worker', response: user },
  async ({ actor }) => {
    const { queues, ...me } = actor as Caller;
    return me;
  },
);

export const PATCH = route(
  {
    summary: 'Change one’s name, time zone or locale',
    access: 'worker',
    body: profileFields,
    response: user,
  },
  ({ actor, body }) => updateProfile(actor, body),
);
