import { dismissRefusedSignIn } from '@/lib/auth/refused-sign-ins';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const DELETE = route(
  { summary: 'Dismiss a refused sign-in', access: 'admin', params: rowParams },
  ({ params }) => dismissRefusedSignIn(params.id),
);
