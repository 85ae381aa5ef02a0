import { revokeToken } from '@/lib/people/sign-in/tokens';
import { tokenParams } from '@/lib/people/access/schemas';
import { route } from '@/lib/api/route/route';

export const DELETE = route(
  { summary: 'Revoke a token', permission: 'inbox.work', params: tokenParams },
  ({ actor, params }) => revokeToken(actor, params.id, params.tokenId),
);
