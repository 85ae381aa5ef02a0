import { rowParams } from '@/lib/http/fields';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listNominees } from '@/lib/tasks/list-nominees';
import { nomineesQuery } from '@/lib/tasks/request-schemas';
import { nominee } from '@/lib/tasks/schemas';

export const GET = route(
  {
    summary: 'List the people that a task could go to',
    access: 'worker',
    params: rowParams,
    query: nomineesQuery,
    response: pageOf(nominee),
  },
  ({ actor, params, query }) => listNominees(actor, params.id, query),
);
