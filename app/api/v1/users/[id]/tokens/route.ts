import { listTokens } from '@/lib/people/sign-in/tokens';
import { issuedToken, token, tokenBody } from '@/lib/people/access/schemas';
import { directoryParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { createTokenAndTell } from '@/lib/collaboration/notifications/create-token-and-tell';

export const GET = route(
  {
    summary: 'List one’s tokens, or as an admin anybody’s',
    permission: 'inbox.work',
    params: directoryParams,
    query: pageQuery,
    response: pageOf(token),
  },
  ({ actor, params, query }) => listTokens(actor, params.id, query),
);

export const POST = route(
  {
    summary: 'Create a token, which is shown only once',
    permission: 'inbox.work',
    params: directoryParams,
    body: tokenBody,
    response: issuedToken,
    status: 201,
    secrets: ['token'],
  },
  ({ actor, params, body }) => createTokenAndTell(actor, params.id, body),
);
