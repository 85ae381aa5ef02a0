import { route } from '@/lib/api/route/route';
import { listKeptMessages } from '@/lib/processes/messages/kept-messages';
import { publish } from '@/lib/processes/messages/publish';
import {
  delivery,
  keptMessagePage,
  keptMessagesQuery,
  messageBody,
} from '@/lib/processes/messages/schemas';

export const GET = route(
  {
    summary: 'List the messages that are kept for later',
    permission: 'instances.repair',
    query: keptMessagesQuery,
    response: keptMessagePage,
  },
  ({ query }) => listKeptMessages(query),
);

export const POST = route(
  {
    summary: 'Send a message to the instances that wait for it, or start one',
    permission: 'messages.send',
    body: messageBody,
    response: delivery,
  },
  ({ actor, body }) => publish(actor, 'message', body),
);
