import type { Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';
import { findVisibleTask } from '@/lib/tasks/store/find-visible-task';
import type { HistoryEntry } from '@/lib/tasks/store/schemas';

const nameOf = (id: string): string => `(SELECT name FROM users WHERE id = ${id})`;

const LIST_HISTORY = `
  SELECT f.id, f.type, f.actor, ${nameOf('f.actor')} AS "actorName", f.at,
    f.detail || jsonb_strip_nulls(jsonb_build_object(
      'fromName', ${nameOf("f.detail->>'from'")}, 'toName', ${nameOf("f.detail->>'to'")}
    )) AS detail
  FROM facts f WHERE f.task_id = $1 AND f.id > $2 ORDER BY f.id LIMIT $3`;

export async function listHistory(
  actor: Actor,
  id: string,
  { limit, cursor }: PageQuery,
): Promise<Page<HistoryEntry>> {
  const after = readCursor(cursor, rowId) ?? 0;
  await findVisibleTask(actor, id);
  const rows = await query<HistoryEntry & { detail: object }>(LIST_HISTORY, [id, after, limit + 1]);
  return toPage(
    rows.map(({ detail, ...entry }) => ({ ...entry, ...detail })),
    limit,
    (entry) => entry.id,
  );
}
