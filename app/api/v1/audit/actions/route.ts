import { route } from '@/lib/api/route/route';
import { listAuditActions } from '@/lib/oversight/audit/list-audit';
import { auditActions } from '@/lib/oversight/audit/schemas';

export const GET = route(
  {
    summary: 'List the actions that the audit log can be filtered by',
    permission: 'audit.read',
    response: auditActions,
  },
  async () => ({ actions: await listAuditActions() }),
);
