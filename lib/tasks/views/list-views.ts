import { groupsOf, type Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';
import type { SavedView } from './schemas';
import { callerValues, VIEW_COLUMNS } from '@/lib/tasks/store/saved-views';

const LIST_VIEWS = `
  SELECT ${VIEW_COLUMNS} FROM saved_views
  WHERE (owner_id = $1 OR (shared AND (group_id IS NULL OR group_id = ANY ($3)))) AND id > $4
  ORDER BY id LIMIT $5`;

/** A view is only filters: each person sees their own tasks through it. */
export async function listViews(
  actor: Actor,
  { limit, cursor }: PageQuery,
): Promise<Page<SavedView>> {
  const after = readCursor(cursor, rowId) ?? 0;
  const values = [...callerValues(actor), groupsOf(actor), after, limit + 1];
  return toPage(await query<SavedView>(LIST_VIEWS, values), limit, ({ id }) => id);
}
