import { createQueue } from '@/lib/people/queues/change-queues';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listQueues } from '@/lib/people/queues/read-queues';
import { listedQueue, newQueueBody, queue, queuesQuery } from '@/lib/people/queues/schemas';

export const GET = route(
  {
    summary: 'List queues',
    permission: 'inbox.read',
    query: queuesQuery,
    response: pageOf(listedQueue),
  },
  ({ actor, query }) => listQueues(actor, query),
);

export const POST = route(
  {
    summary: 'Create a queue, unless its id is taken',
    permission: 'work.manage',
    body: newQueueBody,
    response: queue,
    status: 201,
  },
  ({ actor, body: { id, ...fields } }) => createQueue(actor, id, fields),
);
