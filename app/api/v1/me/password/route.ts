import { changePassword } from '@/lib/people/sign-in/change-password';
import { passwordChange } from '@/lib/people/sign-in/schemas';
import { route } from '@/lib/api/route/route';

export const PUT = route(
  {
    summary: 'Change one’s password and end other sessions',
    permission: 'inbox.work',
    body: passwordChange,
  },
  ({ actor, body, request }) => changePassword(actor, body, request.headers),
);
