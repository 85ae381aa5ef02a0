import { listUsers } from '@/lib/directory/list-users';
import { putUser } from '@/lib/directory/put-user';
import { newUser, user, usersQuery } from '@/lib/directory/schemas';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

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
