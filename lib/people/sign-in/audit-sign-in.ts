import { ENGINE_ACTOR } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { query } from '@/lib/platform/db/query';

export const BY_PASSWORD = 'password';
export const BY_PROVIDER = 'single sign-on';

const MEANT = `SELECT id, active FROM users
  WHERE kind = 'person' AND (id = $1 OR (lower(email) = $1 AND NOT email_unverified))
    AND NOT EXISTS (SELECT FROM erasures WHERE user_id = users.id)
  ORDER BY id = $1 DESC, active DESC LIMIT 1`;

/**
 * Baton is the actor, as nobody has proved who they are. A name that is nobody's is not stored:
 * people type passwords into that box.
 */
export async function auditFailedSignIn(
  name: string,
  method: string,
  refusal: string,
): Promise<void> {
  const [user] = await query<{ id: string; active: boolean }>(MEANT, [name.replaceAll('\0', ' ')]);
  const why = user?.active === false ? 'deactivated' : refusal;
  await recordAudit(ENGINE_ACTOR, 'user.sign_in_failed', user ? `user:${user.id}` : 'stranger', {
    method,
    refusal: user || method !== BY_PASSWORD ? why : 'no such account',
  });
}
