import { hasAccess, type Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { Problem } from '@/lib/platform/requests/problem';
import type { SavedView, ViewBody } from './schemas';
import { callerValues, EDITABLE, noSuchView, VIEW_COLUMNS } from '@/lib/tasks/store/saved-views';

export const MAX_VIEWS = 50;

const CREATE_VIEW = `
  INSERT INTO saved_views (owner_id, name, filters, shared, group_id)
  SELECT $1::text, $3, $4, $5, $6 WHERE (SELECT count(*) FROM saved_views WHERE owner_id = $1) < ${MAX_VIEWS}
  RETURNING ${VIEW_COLUMNS}`;

const REPLACE_VIEW = `
  UPDATE saved_views SET name = $3, filters = $4, shared = $5, group_id = $6
  WHERE id = $7 AND ${EDITABLE} RETURNING ${VIEW_COLUMNS}`;

function checkedValues(actor: Actor, { name, filters, shared, group }: ViewBody): unknown[] {
  const isOwnGroup = group !== null && actor.groups.includes(group);
  if (shared && !isOwnGroup && !hasAccess(actor, 'manager')) {
    throw new Problem('forbidden', 'Share it with one of your own groups, or ask a manager.');
  }
  return [...callerValues(actor), name, JSON.stringify(filters), shared, group];
}

export async function createView(actor: Actor, body: ViewBody): Promise<SavedView> {
  const [view] = await query<SavedView>(CREATE_VIEW, checkedValues(actor, body));
  if (!view)
    throw new Problem('conflict', `You have ${MAX_VIEWS} views already. Delete one first.`);
  return view;
}

export async function replaceView(actor: Actor, id: string, body: ViewBody): Promise<SavedView> {
  const [view] = await query<SavedView>(REPLACE_VIEW, [...checkedValues(actor, body), id]);
  if (!view) throw noSuchView(id);
  return view;
}
