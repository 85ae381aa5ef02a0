import type { JsonObject } from '@/engine/base/json';
import { clock } from '@/lib/platform/basics/clock';
import { writeBehind } from '@/lib/platform/db/write-behind';
import { tokenOf } from './acting-token';

/**
 * Logs an admin action, such as `user.updated` on `user:ann`. Call it in the action's
 * transaction, and keep variables and secrets out of `detail`.
 */
export async function recordAudit(
  actor: { id: string },
  action: string,
  subject: string,
  detail: JsonObject = {},
): Promise<void> {
  await recordAudits(actor, [{ action, subject, detail }]);
}

export interface AuditAction {
  action: string;
  subject: string;
  detail: JsonObject;
}

/** `recordAudit` for many actions in one statement. */
export async function recordAudits(actor: { id: string }, actions: AuditAction[]): Promise<void> {
  await writeBehind(
    `INSERT INTO audit_entries (at, actor, action, subject, detail, token)
     SELECT $1, $2, action, subject, detail, $4 FROM jsonb_populate_recordset(NULL::audit_entries, $3)`,
    [clock.now(), actor.id, JSON.stringify(actions), tokenOf(actor.id)],
  );
}
