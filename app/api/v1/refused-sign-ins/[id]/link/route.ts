import { linkRefusedSignIn } from '@/lib/auth/refused-sign-ins';
import { signInLink } from '@/lib/auth/schemas';
import { user } from '@/lib/directory/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Link a refused sign-in to a person',
    access: 'admin',
    params: rowParams,
    body: signInLink,
    response: user,
  },
  ({ actor, params, body }) => linkRefusedSignIn(actor, params.id, body.userId),
);
