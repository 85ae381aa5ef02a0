import { LIST_DELIVERIES } from '@/lib/collaboration/store/deliveries';
import { queryOnce } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import type { DeliveriesQuery, Delivery } from './schemas';

export async function listDeliveries({
  status,
  limit,
  cursor,
}: DeliveriesQuery): Promise<Page<Delivery>> {
  const rows = await queryOnce<Delivery>(LIST_DELIVERIES, [
    status,
    readCursor(cursor, rowId),
    limit + 1,
  ]);
  return toPage(rows, limit, ({ id }) => id);
}
