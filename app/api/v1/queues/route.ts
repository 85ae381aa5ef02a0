import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listQueues } from '@/lib/queues/list-queues';
import { listedQueue, queuesQuery } from '@/lib/queues/schemas';

export const GET = route(
  { summary: 'List queues', access: 'worker', query: queuesQuery, response: pageOf(listedQueue) },
  ({ actor, query }) => listQueues(actor, query),
);
