import { revokeToken } from '@/lib/auth/tokens';
import { tokenParams } from '@/lib/directory/schemas';
import { route } from '@/lib/http/route';

export const DELETE = route(
  { summary: 'Revoke a token', access: 'worker', params: tokenParams },
  ({ actor, params }) => revokeToken(actor, params.id, params.tokenId),
);
