import { difference, pick, uniqBy } from 'es-toolkit';
import { normaliseId } from '@/engine/ids';
import type { JsonObject } from '@/engine/json';
import { recordAudits, type AuditAction } from '@/lib/audit/record-audits';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { changeDirectory } from './change-directory';
import {
  changesAnything,
  planUserChanges,
  type PlannedChange,
  type UserChange,
} from './plan-user-changes';
import type { User } from './schemas';

const UPSERT_USERS = `
  WITH saved AS (
    INSERT INTO users (id, kind, name, email, access, groups, active, created_at)
    SELECT id, kind, name, email, access, groups, active, $2
    FROM jsonb_populate_recordset(NULL::users, $1)
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, email = excluded.email,
      access = excluded.access, groups = excluded.groups, active = excluded.active
    RETURNING id, active
  )
  DELETE FROM sessions WHERE user_id IN (SELECT id FROM saved WHERE NOT active)`;

const CREATE_GROUPS = `
  INSERT INTO groups (id, name) SELECT * FROM unnest($1::text[], $2::text[]) ON CONFLICT DO NOTHING`;

function describeUpdate(before: User, after: User): JsonObject {
  const detail: JsonObject = {};
  for (const field of ['name', 'email', 'access', 'active'] as const) {
    if (before[field] !== after[field]) detail[field] = { from: before[field], to: after[field] };
  }
  const joined = difference(after.groups, before.groups);
  const left = difference(before.groups, after.groups);
  return { ...detail, ...(joined.length > 0 && { joined }), ...(left.length > 0 && { left }) };
}

function toAction({ before, after }: PlannedChange): AuditAction {
  const subject = `user:${after.id}`;
  if (before) return { action: 'user.updated', subject, detail: describeUpdate(before, after) };
  return {
    action: 'user.created',
    subject,
    detail: pick(after, ['kind', 'name', 'access', 'groups']),
  };
}

/** Creates and updates users, all or none, in the same few statements however many there are. */
export function saveUsers(actor: { id: string }, changes: UserChange[]): Promise<PlannedChange[]> {
  return changeDirectory(async () => {
    const plan = await planUserChanges(changes);
    const changed = plan.filter(changesAnything);
    if (changed.length === 0) return plan;

    const groupNames = uniqBy(
      changes.flatMap(({ groups }) => groups ?? []),
      normaliseId,
    );
    await query(UPSERT_USERS, [JSON.stringify(changed.map(({ after }) => after)), clock.now()]);
    await query(CREATE_GROUPS, [groupNames.map(normaliseId), groupNames]);
    await recordAudits(actor, changed.map(toAction));
    return plan;
  });
}
