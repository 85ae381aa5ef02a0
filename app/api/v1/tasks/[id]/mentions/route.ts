import { z } from 'zod';
import { listOwnMentions } from '@/lib/comments/list-own-mentions';
import { comment } from '@/lib/comments/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: "List a task's comments that mention the caller, also once it is closed",
    access: 'worker',
    params: rowParams,
    response: z.object({ items: z.array(comment) }),
  },
  ({ actor, params }) => listOwnMentions(actor, params.id),
);
