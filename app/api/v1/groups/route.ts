import { createGroup, listGroups } from '@/lib/people/directory/groups';
import { group, newGroup, peopleQuery } from '@/lib/people/directory/schemas';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List groups',
    permission: ['inbox.read', 'directory.provision'],
    query: peopleQuery,
    response: pageOf(group),
  },
  ({ query }) => listGroups(query),
);

export const POST = route(
  {
    summary: 'Create a group with an id that is free',
    permission: 'directory.provision',
    body: newGroup,
    response: group,
    status: 201,
  },
  ({ actor, body }) => createGroup(actor, body.id, body.name),
);
