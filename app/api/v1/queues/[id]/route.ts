import { directoryParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { deleteQueue, saveQueue } from '@/lib/people/queues/change-queues';
import { queue, queueBody, queueParams } from '@/lib/people/queues/schemas';
import { readQueue } from '@/lib/people/queues/read-queues';

export const GET = route(
  { summary: 'Read a queue', permission: 'work.manage', params: directoryParams, response: queue },
  ({ actor, params }) => readQueue(actor, params.id),
);

export const PUT = route(
  {
    summary: 'Create or update a queue',
    permission: 'work.manage',
    params: queueParams,
    body: queueBody,
    response: queue,
  },
  ({ actor, params, body }) => saveQueue(actor, params.id, body),
);

export const DELETE = route(
  {
    summary: 'Delete a queue that has no open task',
    permission: 'work.manage',
    params: directoryParams,
  },
  ({ actor, params }) => deleteQueue(actor, params.id),
);
