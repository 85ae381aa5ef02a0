import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { db } from '@/lib/platform/db/client';
import { transaction } from '@/lib/platform/db/transaction';
import { invalidField } from '@/lib/platform/requests/problem';
import { ADDRESS_HEADER, checkPassword } from './check-password';
import { hashNewPassword } from '@/lib/people/credentials/passwords';
import type { PasswordChange } from './schemas';
import { readSessionCookie } from './session-cookie';
import { endSessionsOf } from '@/lib/people/credentials/sessions';

/** Ends every session but the caller's. */
export async function changePassword(
  actor: Actor,
  { currentPassword, newPassword }: PasswordChange,
  headers: Headers,
): Promise<void> {
  const address = headers.get(ADDRESS_HEADER) ?? '';
  if ((await checkPassword(actor.id, currentPassword, address)) !== actor.id) {
    throw invalidField('currentPassword', 'This is not your current password.');
  }
  const passwordHash = await hashNewPassword(newPassword, 'newPassword', actor.id);
  const session = await readSessionCookie(headers);
  await transaction(async () => {
    await db().user.update({ where: { id: actor.id }, data: { passwordHash } });
    await endSessionsOf(actor.id, session);
    await recordAudit(actor, 'password.changed', `user:${actor.id}`);
  });
}
