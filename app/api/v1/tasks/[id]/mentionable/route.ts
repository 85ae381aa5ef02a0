import { listMentionable } from '@/lib/comments/list-mentionable';
import { mentionable, mentionableQuery } from '@/lib/comments/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Suggest people to mention in a comment',
    access: 'worker',
    params: rowParams,
    query: mentionableQuery,
    response: mentionable,
  },
  ({ actor, params, query }) => listMentionable(actor, params.id, query.q),
);
