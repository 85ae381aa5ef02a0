import { listInCase } from '@/lib/cases/list-in-case';
import { addComment } from '@/lib/comments/add-comment';
import { COMMENTS } from '@/lib/comments/comment-table';
import { addedComment, comment, commentBody, type Comment } from '@/lib/comments/schemas';
import { rowParams } from '@/lib/http/fields';
import { pageOf, pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: "List the comments of a task's case, newest first",
    access: 'worker',
    params: rowParams,
    query: pageQuery,
    response: pageOf(comment),
  },
  ({ actor, params, query }) => listInCase<Comment>(COMMENTS, actor, params.id, query),
);

export const POST = route(
  {
    summary: 'Comment on a task',
    access: 'worker',
    params: rowParams,
    body: commentBody,
    response: addedComment,
    status: 201,
  },
  ({ actor, params, body }) => addComment(actor, params.id, body),
);
