import { csvResponse } from '@/lib/platform/requests/csv';
import { allPages } from '@/lib/platform/requests/paging';
import { listAudit } from './list-audit';
import type { AuditFilters } from './schemas';

export function exportAudit(filters: AuditFilters): Response {
  const batches = allPages(async (page) => {
    const { items, nextCursor } = await listAudit({ ...filters, ...page });
    return {
      items: items.map((entry) => ({ ...entry, detail: JSON.stringify(entry.detail) })),
      nextCursor,
    };
  });
  return csvResponse(
    'audit.csv',
    ['at', 'source', 'actor', 'actorName', 'action', 'subject', 'subjectName', 'detail'],
    batches,
  );
}
