import { listAudit } from '@/lib/oversight/audit/list-audit';
import { auditEntry, auditQuery } from '@/lib/oversight/audit/schemas';
import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List task facts and admin actions, newest first',
    permission: 'audit.read',
    query: auditQuery,
    response: pageOf(auditEntry),
  },
  ({ query }) => listAudit(query),
);
