import { rowParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listHistory } from '@/lib/tasks/lists/list-history';
import { historyEntry } from '@/lib/tasks/store/schemas';

export const GET = route(
  {
    summary: "List a task's facts, oldest first",
    permission: 'inbox.read',
    params: rowParams,
    query: pageQuery,
    response: pageOf(historyEntry),
  },
  ({ actor, params, query }) => listHistory(actor, params.id, query),
);
