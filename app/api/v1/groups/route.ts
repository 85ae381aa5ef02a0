import { listGroups } from '@/lib/directory/groups';
import { group, searchQuery } from '@/lib/directory/schemas';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'List groups', access: 'worker', query: searchQuery, response: pageOf(group) },
  ({ query }) => listGroups(query),
);
