import { rowParams } from '@/lib/platform/requests/fields';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listNominees } from '@/lib/tasks/lists/list-nominees';
import { nomineesQuery } from '@/lib/tasks/store/request-schemas';
import { nominee } from '@/lib/tasks/store/schemas';

export const GET = route(
  {
    summary: 'List the people that a task could go to',
    permission: 'inbox.work',
    params: rowParams,
    query: nomineesQuery,
    response: pageOf(nominee),
  },
  ({ actor, params, query }) => listNominees(actor, params.id, query),
);
