import { listRefusedSignIns } from '@/lib/auth/refused-sign-ins';
import { refusedSignIn } from '@/lib/auth/schemas';
import { pageOf, pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'List the single sign-ons that wait for an admin',
    access: 'admin',
    query: pageQuery,
    response: pageOf(refusedSignIn),
  },
  ({ query }) => listRefusedSignIns(query),
);
