import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listInstances } from '@/lib/processes/instances/list-instances';
import {
  instanceDetail,
  instancesQuery,
  listedInstance,
  startBody,
} from '@/lib/processes/instances/schemas';
import { startInstance } from '@/lib/processes/instances/start-instance';

export const GET = route(
  {
    summary: 'List instances, newest first',
    permission: 'work.read',
    query: instancesQuery,
    response: pageOf(listedInstance),
  },
  ({ actor, query }) => listInstances(actor, query),
);

export const POST = route(
  {
    summary: 'Start a process, and run it up to its first waits',
    permission: 'instances.start',
    body: startBody,
    response: instanceDetail,
    status: 201,
  },
  ({ actor, body }) => startInstance(actor, body),
);
