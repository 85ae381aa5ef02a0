import { listInCase } from '@/lib/collaboration/cases/list-in-case';
import { addComment } from '@/lib/collaboration/comments/add-comment';
import { COMMENTS } from '@/lib/collaboration/store/comments';
import {
  addedComment,
  comment,
  commentBody,
  type Comment,
} from '@/lib/collaboration/comments/schemas';
import { rowParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: "List the comments of a task's case, newest first",
    permission: 'inbox.work',
    params: rowParams,
    query: pageQuery,
    response: pageOf(comment),
  },
  ({ actor, params, query }) => listInCase<Comment>(COMMENTS, actor, params.id, query),
);

export const POST = route(
  {
    summary: 'Comment on a task',
    permission: 'inbox.work',
    params: rowParams,
    body: commentBody,
    response: addedComment,
    status: 201,
  },
  ({ actor, params, body }) => addComment(actor, params.id, body),
);
