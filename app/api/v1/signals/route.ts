import { route } from '@/lib/api/route/route';
import { publish } from '@/lib/processes/messages/publish';
import { delivery, signalBody } from '@/lib/processes/messages/schemas';

export const POST = route(
  {
    summary: 'Broadcast a signal',
    permission: 'messages.send',
    body: signalBody,
    response: delivery,
  },
  ({ actor, body }) => publish(actor, 'signal', body),
);
