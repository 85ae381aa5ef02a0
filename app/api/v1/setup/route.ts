import { createFirstAdmin } from '@/lib/auth/create-first-admin';
import { firstAdmin } from '@/lib/auth/schemas';
import { user } from '@/lib/directory/schemas';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Create the first admin, with the token printed at start-up',
    access: 'public',
    body: firstAdmin,
    response: user,
    status: 201,
  },
  ({ body }) => createFirstAdmin(body),
);
