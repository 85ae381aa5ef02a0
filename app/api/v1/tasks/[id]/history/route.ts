import { rowParams } from '@/lib/http/fields';
import { pageOf, pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listHistory } from '@/lib/tasks/list-history';
import { historyEntry } from '@/lib/tasks/schemas';

export const GET = route(
  {
    summary: "List a task's facts, oldest first",
    access: 'worker',
    params: rowParams,
    query: pageQuery,
    response: pageOf(historyEntry),
  },
  ({ actor, params, query }) => listHistory(actor, params.id, query),
);
