import { route } from '@/lib/http/route';
import { publish } from '@/lib/messages/publish';
import { delivery, messageBody } from '@/lib/messages/schemas';

export const POST = route(
  {
    summary: 'Send a message to the instances that wait for it, or start one',
    access: 'admin',
    body: messageBody,
    response: delivery,
  },
  ({ actor, body }) => publish(actor, 'message', body),
);
