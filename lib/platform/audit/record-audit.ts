import type { JsonObject } from '@/engine/base/json';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';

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
  await query(
    'INSERT INTO audit_entries (at, actor, action, subject, detail) VALUES ($1, $2, $3, $4, $5)',
    [clock.now(), actor.id, action, subject, JSON.stringify(detail)],
  );
}
