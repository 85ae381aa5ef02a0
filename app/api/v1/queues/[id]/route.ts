import { directoryParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { deleteQueue } from '@/lib/queues/delete-queue';
import { findQueue } from '@/lib/queues/find-queue';
import { saveQueue } from '@/lib/queues/save-queue';
import { queue, queueBody, queueParams } from '@/lib/queues/schemas';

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
