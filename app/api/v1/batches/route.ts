import { route } from '@/lib/api/route/route';
import { pageOf } from '@/lib/platform/requests/paging';
import { createBatch } from '@/lib/processes/instances/batches/control-batch';
import { listBatches } from '@/lib/processes/instances/batches/read-batches';
import {
  batch,
  batchBody,
  batchesQuery,
  batchHeader,
} from '@/lib/processes/instances/batches/schemas';

export const GET = route(
  {
    summary: 'List batches, newest first',
    permission: 'instances.repair',
    query: batchesQuery,
    response: pageOf(batchHeader),
  },
  ({ query }) => listBatches(query),
);

export const POST = route(
  {
    summary: 'Migrate, move, suspend, resume, cancel or retry many instances, in the background',
    permission: 'instances.repair',
    body: batchBody,
    response: batch,
    status: 202,
  },
  ({ actor, body }) => createBatch(actor, body),
);
