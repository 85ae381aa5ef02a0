import { directoryParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { findQueue } from '@/lib/queues/find-queue';
import { saveQueue } from '@/lib/queues/save-queue';
import { queue, queueBody } from '@/lib/queues/schemas';

export const GET = route(
  { summary: 'Read a queue', access: 'manager', params: directoryParams, response: queue },
  ({ params }) => findQueue(params.id),
);

export const PUT = route(
  {
    summary: 'Create or update a queue',
    access: 'manager',
    params: directoryParams,
    body: queueBody,
    response: queue,
  },
  ({ actor, params, body }) => saveQueue(actor, params.id, body),
);
