import { listAudit } from '@/lib/audit/list-audit';
import { auditEntry, auditQuery } from '@/lib/audit/schemas';
import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'List task facts and admin actions, newest first',
    access: 'admin',
    query: auditQuery,
    response: pageOf(auditEntry),
  },
  ({ query }) => listAudit(query),
);
