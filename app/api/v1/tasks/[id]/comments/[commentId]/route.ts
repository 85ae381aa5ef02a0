import { removeFromCase } from '@/lib/cases/remove-from-case';
import { COMMENTS } from '@/lib/comments/comment-table';
import { commentParams } from '@/lib/comments/schemas';
import { route } from '@/lib/http/route';

export const DELETE = route(
  { summary: "Delete one's own comment on an open task", access: 'worker', params: commentParams },
  ({ actor, params }) => removeFromCase(COMMENTS, actor, params.id, params.commentId),
);
