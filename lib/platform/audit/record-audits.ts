import type { JsonObject } from '@/engine/base/json';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';

export interface AuditAction {
  action: string;
  subject: string;
  detail: JsonObject;
}

/** `recordAudit` for many actions in one statement. */
export async function recordAudits(actor: { id: string }, actions: AuditAction[]): Promise<void> {
  await query(
    `INSERT INTO audit_entries (at, actor, action, subject, detail)
     SELECT $1, $2, action, subject, detail FROM jsonb_populate_recordset(NULL::audit_entries, $3)`,
    [clock.now(), actor.id, JSON.stringify(actions)],
  );
}
