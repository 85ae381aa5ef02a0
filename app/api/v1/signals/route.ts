import { route } from '@/lib/http/route';
import { publish } from '@/lib/messages/publish';
import { delivery, signalBody } from '@/lib/messages/schemas';

export const POST = route(
  {
    summary: 'Broadcast a signal',
    access: 'admin',
    body: signalBody,
    response: delivery,
  },
  ({ actor, body }) => publish(actor, 'signal', body),
);
