import { listDeliveries } from '@/lib/distribution/list-deliveries';
import { deliveriesQuery, delivery } from '@/lib/distribution/schemas';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'List deliveries, newest first',
    access: 'admin',
    query: deliveriesQuery,
    response: pageOf(delivery),
  },
  ({ query }) => listDeliveries(query),
);
