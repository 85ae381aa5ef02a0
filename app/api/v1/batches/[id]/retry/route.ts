import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { retryBatch } from '@/lib/processes/instances/batches/control-batch';
import { batch } from '@/lib/processes/instances/batches/schemas';

export const POST = route(
  {
    summary: "Try a batch's failed instances again, and go on after a stop",
    permission: 'instances.repair',
    params: rowParams,
    response: batch,
  },
  ({ actor, params }) => retryBatch(actor, params.id),
);
