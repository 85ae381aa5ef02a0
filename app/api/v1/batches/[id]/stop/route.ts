import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { stopBatch } from '@/lib/processes/instances/batches/control-batch';
import { batch } from '@/lib/processes/instances/batches/schemas';

export const POST = route(
  {
    summary: 'Stop a batch',
    permission: 'instances.repair',
    params: rowParams,
    response: batch,
  },
  ({ actor, params }) => stopBatch(actor, params.id),
);
