import { z } from 'zod';
import { editUser, putUser } from '@/lib/people/directory/put-user';
import { readUser } from '@/lib/people/directory/read-user';
import { user, userEdits, userFields, userId } from '@/lib/people/directory/schemas';
import { directoryParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { provisioning } from '@/lib/people/access/provision-user';

export const GET = route(
  {
    summary: 'Read a person or service',
    permission: 'directory.read',
    params: directoryParams,
    response: user,
  },
  ({ params }) => readUser(params.id),
);

export const PUT = route(
  {
    summary: 'Create or update a person or service',
    permission: 'directory.provision',
    params: z.object({ id: userId }),
    body: userFields,
    response: user,
  },
  ({ actor, params, body }) =>
    provisioning(actor, params.id, body, () => putUser(actor, params.id, body)),
);

export const PATCH = route(
  {
    summary: 'Change a person or service that exists',
    permission: 'directory.provision',
    params: directoryParams,
    body: userEdits,
    response: user,
  },
  ({ actor, params, body }) =>
    provisioning(actor, params.id, body, () => editUser(actor, params.id, body)),
);
