import { listUsers } from '@/lib/people/directory/list-users';
import { putUser } from '@/lib/people/directory/put-user';
import { newUser, user, usersQuery } from '@/lib/people/directory/schemas';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { provisioning } from '@/lib/people/access/provision-user';

export const GET = route(
  {
    summary: 'List people and services',
    permission: 'directory.read',
    query: usersQuery,
    response: pageOf(user),
  },
  ({ query }) => listUsers(query),
);

export const POST = route(
  {
    summary: 'Create a person or service with an id that is free',
    permission: 'directory.provision',
    body: newUser,
    response: user,
    status: 201,
  },
  ({ actor, body: { id, ...fields } }) =>
    provisioning(actor, id, fields, () => putUser(actor, id, fields, { onlyNew: true })),
);
