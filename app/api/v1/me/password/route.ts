import { changePassword } from '@/lib/auth/change-password';
import { passwordChange } from '@/lib/auth/schemas';
import { route } from '@/lib/http/route';

export const PUT = route(
  {
    summary: 'Change one’s password and end other sessions',
    access: 'worker',
    body: passwordChange,
  },
  ({ actor, body, request }) => changePassword(actor, body, request.headers),
);
