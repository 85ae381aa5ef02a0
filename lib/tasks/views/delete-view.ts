import type { Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { callerValues, EDITABLE, noSuchView } from '@/lib/tasks/store/saved-views';

const DELETE_VIEW = `DELETE FROM saved_views WHERE id = $3 AND ${EDITABLE} RETURNING id`;

export async function deleteView(actor: Actor, id: string): Promise<void> {
  const deleted = await query(DELETE_VIEW, [...callerValues(actor), id]);
  if (!deleted.length) throw noSuchView(id);
}
