import { revokeToken } from '@/lib/people/sign-in/tokens';
import { tokenParams } from '@/lib/people/directory/schemas';
import { route } from '@/lib/api/route/route';

export const DELETE = route(
  { summary: 'Revoke a token', access: 'worker', params: tokenParams },
  ({ actor, params }) => revokeToken(actor, params.id, params.tokenId),
);
