import { linkRefusedSignIn } from '@/lib/people/sign-in/refused-sign-ins';
import { signInLink } from '@/lib/people/sign-in/schemas';
import { user } from '@/lib/people/directory/schemas';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Link a refused sign-in to a person',
    permission: 'directory.administer',
    params: rowParams,
    body: signInLink,
    response: user,
  },
  ({ actor, params, body }) => linkRefusedSignIn(actor, params.id, body.userId),
);
