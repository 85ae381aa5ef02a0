import { findQueue } from '@/lib/people/queues/read-queues';
import { directoryParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { deleteQueue, saveQueue } from '@/lib/people/queues/change-queues';
import { queue, queueBody, queueParams } from '@/lib/people/queues/schemas';

export const GET = route(
  { summary: 'Read a queue', access: 'manager', params: directoryParams, response: queue },
  ({ params }) => findQueue(params.id),
);

export const PUT = route(
  {
    summary: 'Create or update a queue',
    access: 'manager',
    params: queueParams,
    body: queueBody,
    response: queue,
  },
  ({ actor, params, body }) => saveQueue(actor, params.id, body),
);

export const DELETE = route(
  { summary: 'Delete a queue that has no open task', access: 'manager', params: directoryParams },
  ({ actor, params }) => deleteQueue(actor, params.id),
);
