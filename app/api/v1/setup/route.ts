import { createFirstAdmin } from '@/lib/people/sign-in/create-first-admin';
import { firstAdmin } from '@/lib/people/sign-in/schemas';
import { user } from '@/lib/people/directory/schemas';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Create the first admin, with the token printed at start-up',
    permission: 'public',
    body: firstAdmin,
    response: user,
    status: 201,
  },
  ({ body }) => createFirstAdmin(body),
);
