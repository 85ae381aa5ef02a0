import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { addMessage, listMessages } from '@/lib/collaboration/cases/messages';
import { caseMessage, messageBody } from '@/lib/collaboration/cases/schemas';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';

export const GET = route(
  {
    summary: "List what a case's starter and its workers wrote to each other, newest first",
    permission: 'inbox.work',
    params: rowParams,
    query: pageQuery,
    response: pageOf(caseMessage),
  },
  ({ actor, params, query }) => listMessages(actor, params.id, query),
);

export const POST = route(
  {
    summary: "Write to a case's starter or, as its starter, to those who work on it",
    permission: 'inbox.work',
    params: rowParams,
    body: messageBody,
    response: caseMessage,
    status: 201,
  },
  ({ actor, params, body }) => addMessage(actor, params.id, body.text),
);
