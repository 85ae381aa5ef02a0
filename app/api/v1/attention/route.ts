import { listAttention } from '@/lib/attention/list-attention';
import { attentionItem, attentionQuery } from '@/lib/attention/schemas';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'List the tasks that need attention',
    access: 'manager',
    query: attentionQuery,
    response: pageOf(attentionItem),
  },
  ({ actor, query }) => listAttention(actor, query),
);
