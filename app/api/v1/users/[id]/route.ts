import { z } from 'zod';
import { editUser, putUser } from '@/lib/people/directory/put-user';
import { readUser } from '@/lib/people/directory/read-user';
import { user, userEdits, userFields, userId } from '@/lib/people/directory/schemas';
import { directoryParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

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

export const PATCH = route(
  {
    summary: 'Change a person or service that exists',
    access: 'admin',
    params: directoryParams,
    body: userEdits,
    response: user,
  },
  ({ actor, params, body }) => editUser(actor, params.id, body),
);
