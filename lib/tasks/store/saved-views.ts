import { hasAccess, type Actor } from '@/engine/base/actor';
import { Problem } from '@/lib/platform/requests/problem';

// Statements on `saved_views` take `callerValues` as their first two parameters.
export const callerValues = (actor: Actor): unknown[] => [actor.id, hasAccess(actor, 'manager')];

export const EDITABLE = '(owner_id = $1 OR (shared AND $2))';

export const VIEW_COLUMNS = `id, name, filters, shared, group_id AS "group", owner_id AS owner, ${EDITABLE} AS editable`;

export const noSuchView = (id: string): Problem =>
  new Problem(
    'not_found',
    `You have no view ${id}. Only its owner or a manager can change a shared one.`,
  );
