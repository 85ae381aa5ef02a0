import { dismissRefusedSignIn } from '@/lib/people/sign-in/refused-sign-ins';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const DELETE = route(
  { summary: 'Dismiss a refused sign-in', permission: 'directory.administer', params: rowParams },
  ({ params }) => dismissRefusedSignIn(params.id),
);
