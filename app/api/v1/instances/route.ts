import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listInstances } from '@/lib/instances/list-instances';
import { instanceDetail, instancesQuery, listedInstance, startBody } from '@/lib/instances/schemas';
import { startInstance } from '@/lib/instances/start-instance';

export const GET = route(
  {
    summary: 'List instances, newest first',
    access: 'manager',
    query: instancesQuery,
    response: pageOf(listedInstance),
  },
  ({ query }) => listInstances(query),
);

export const POST = route(
  {
    summary: 'Start a process, and run it up to its first waits',
    access: 'worker',
    body: startBody,
    response: instanceDetail,
    status: 201,
  },
  ({ actor, body }) => startInstance(actor, body),
);
