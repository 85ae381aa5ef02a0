import { csvResponse } from '@/lib/http/csv';
import { allPages } from '@/lib/http/paging';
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
