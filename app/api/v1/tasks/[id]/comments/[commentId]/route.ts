import { removeFromCase } from '@/lib/collaboration/cases/remove-from-case';
import { COMMENTS } from '@/lib/collaboration/store/comments';
import { commentParams } from '@/lib/collaboration/comments/schemas';
import { route } from '@/lib/api/route/route';

export const DELETE = route(
  {
    summary: "Delete one's own comment on an open task",
    permission: 'inbox.work',
    params: commentParams,
  },
  ({ actor, params }) => removeFromCase(COMMENTS, actor, params.id, params.commentId),
);
