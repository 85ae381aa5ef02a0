import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { readBatch } from '@/lib/processes/instances/batches/read-batches';
import { batch } from '@/lib/processes/instances/batches/schemas';

export const GET = route(
  {
    summary: 'Read how far a batch has come, and why instances failed',
    permission: 'instances.repair',
    params: rowParams,
    response: batch,
  },
  ({ params }) => readBatch(params.id),
);
