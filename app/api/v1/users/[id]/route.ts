import { z } from 'zod';
import { putUser } from '@/lib/directory/put-user';
import { readUser } from '@/lib/directory/read-user';
import { user, userFields, userId } from '@/lib/directory/schemas';
import { directoryParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Read a person or service',
    access: 'manager',
    params: directoryParams,
    response: user,
  },
  ({ params }) => readUser(params.id),
);

export const PUT = route(
  {
    summary: 'Create or update a person or service',
    access: 'admin',
    params: z.object({ id: userId }),
    body: userFields,
    response: user,
  },
  ({ actor, params, body }) => putUser(actor, params.id, body),
);
