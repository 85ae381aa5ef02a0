import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listOwnInstances } from '@/lib/instances/list-own-instances';
import { startedInstance, ownInstancesQuery } from '@/lib/instances/schemas';

export const GET = route(
  {
    summary: 'List the instances that one has started, with the steps they are at',
    access: 'worker',
    query: ownInstancesQuery,
    response: pageOf(startedInstance),
  },
  ({ actor, query }) => listOwnInstances(actor, query),
);
