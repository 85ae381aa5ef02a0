import { replayFailures } from '@/lib/distribution/replay-deliveries';
import { replayed } from '@/lib/distribution/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: "Send a distributor's failed deliveries again",
    access: 'admin',
    params: rowParams,
    response: replayed,
  },
  ({ actor, params }) => replayFailures(actor, params.id),
);
