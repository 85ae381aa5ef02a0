import { listUsers } from '@/lib/people/directory/list-users';
import { putUser } from '@/lib/people/directory/put-user';
import { newUser, user, usersQuery } from '@/lib/people/directory/schemas';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List people and services',
    access: 'manager',
    query: usersQuery,
    response: pageOf(user),
  },
  ({ query }) => listUsers(query),
);

export const POST = route(
  {
    summary: 'Create a person or service with an id that is free',
    access: 'admin',
    body: newUser,
    response: user,
    status: 201,
  },
  ({ actor, body: { id, ...fields } }) => putUser(actor, id, fields, { onlyNew: true }),
);
