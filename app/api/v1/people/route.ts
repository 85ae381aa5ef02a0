import { listPeople } from '@/lib/directory/list-users';
import { named, peopleQuery } from '@/lib/directory/schemas';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Find colleagues by name or id',
    access: 'worker',
    query: peopleQuery,
    response: pageOf(named),
  },
  ({ query }) => listPeople(query),
);
