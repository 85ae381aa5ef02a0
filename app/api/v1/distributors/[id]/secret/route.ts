import { replaceSigningKey } from '@/lib/distribution/save-distributor';
import { withSecret } from '@/lib/distribution/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: "Replace a webhook's signing key",
    access: 'admin',
    params: rowParams,
    response: withSecret,
    secrets: ['secret'],
  },
  ({ actor, params }) => replaceSigningKey(actor, params.id),
);
