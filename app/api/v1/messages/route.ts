import { route } from '@/lib/http/route';
import { listKeptMessages } from '@/lib/messages/kept-messages';
import { publish } from '@/lib/messages/publish';
import { delivery, keptMessagePage, keptMessagesQuery, messageBody } from '@/lib/messages/schemas';

export const GET = route(
  {
    summary: 'List the messages that are kept for later',
    access: 'admin',
    query: keptMessagesQuery,
    response: keptMessagePage,
  },
  ({ query }) => listKeptMessages(query),
);

export const POST = route(
  {
    summary: 'Send a message to the instances that wait for it, or start one',
    access: 'admin',
    body: messageBody,
    response: delivery,
  },
  ({ actor, body }) => publish(actor, 'message', body),
);
