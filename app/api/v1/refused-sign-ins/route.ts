import { listRefusedSignIns } from '@/lib/people/sign-in/refused-sign-ins';
import { refusedSignIn } from '@/lib/people/sign-in/schemas';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List the single sign-ons that wait for an admin',
    permission: 'directory.administer',
    query: pageQuery,
    response: pageOf(refusedSignIn),
  },
  ({ query }) => listRefusedSignIns(query),
);
