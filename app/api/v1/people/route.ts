import { listPeople } from '@/lib/people/directory/list-users';
import { colleaguesQuery, named } from '@/lib/people/directory/schemas';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Find colleagues by name or id',
    permission: 'inbox.read',
    query: colleaguesQuery,
    response: pageOf(named),
  },
  ({ actor, query }) => listPeople(actor, query),
);
