import { z } from 'zod';
import { createToken, listTokens } from '@/lib/people/sign-in/tokens';
import { issuedToken, token } from '@/lib/people/directory/schemas';
import { directoryParams, label } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List one’s tokens, or as an admin anybody’s',
    access: 'worker',
    params: directoryParams,
    query: pageQuery,
    response: pageOf(token),
  },
  ({ actor, params, query }) => listTokens(actor, params.id, query),
);

export const POST = route(
  {
    summary: 'Create a token, which is shown only once',
    access: 'worker',
    params: directoryParams,
    body: z.strictObject({ name: label }),
    response: issuedToken,
    status: 201,
    secrets: ['token'],
  },
  ({ actor, params, body }) => createToken(actor, params.id, body.name),
);
