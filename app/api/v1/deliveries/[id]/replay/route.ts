import { replayDelivery } from '@/lib/distribution/replay-deliveries';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Send a delivery again', access: 'admin', params: rowParams },
  ({ actor, params }) => replayDelivery(actor, params.id),
);
