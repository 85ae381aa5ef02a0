import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { createQueue } from '@/lib/queues/create-queue';
import { listQueues } from '@/lib/queues/list-queues';
import { listedQueue, newQueueBody, queue, queuesQuery } from '@/lib/queues/schemas';

export const GET = route(
  { summary: 'List queues', access: 'worker', query: queuesQuery, response: pageOf(listedQueue) },
  ({ actor, query }) => listQueues(actor, query),
);

export const POST = route(
  {
    summary: 'Create a queue, unless its id is taken',
    access: 'manager',
    body: newQueueBody,
    response: queue,
    status: 201,
  },
  ({ actor, body: { id, ...fields } }) => createQueue(actor, id, fields),
);
