import { exportAudit } from '@/lib/audit/export-audit';
import { auditFilters } from '@/lib/audit/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Export the audit log as CSV',
    access: 'admin',
    query: auditFilters,
    produces: 'text/csv',
  },
  async ({ query }) => exportAudit(query),
);
