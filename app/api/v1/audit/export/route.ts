import { exportAudit } from '@/lib/oversight/audit/list-audit';
import { auditFilters } from '@/lib/oversight/audit/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Export the audit log as CSV',
    permission: 'audit.read',
    query: auditFilters,
    produces: 'text/csv',
  },
  async ({ query }) => exportAudit(query),
);
