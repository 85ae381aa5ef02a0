import { recordAudit } from '@/lib/audit/record-audit';
import { hashPassword } from '@/lib/auth/passwords';
import { endSessionsOf } from '@/lib/auth/sessions';
import { db } from '@/lib/db/client';
import { invalidField } from '@/lib/http/problem';
import { changeDirectory } from './change-directory';
import { readUser } from './read-user';
import { saveUsers } from './save-users';
import type { User, UserFields } from './schemas';

/** Creates or updates. With `onlyNew`, a taken id is refused rather than overwritten. */
export async function putUser(
  actor: { id: string },
  id: string,
  { password, singleSignOn, ...fields }: UserFields,
  { onlyNew = false } = {},
): Promise<User> {
  const passwordHash = password && (await hashPassword(password));
  return changeDirectory(async () => {
    const [change] = await saveUsers(actor, [{ id, ...fields }]);
    if (onlyNew && change?.before) throw invalidField('id', `"${id}" is taken. Choose another id.`);

    if (passwordHash) {
      if (change?.after.kind === 'service') {
        throw invalidField('password', `"${id}" is a service, which uses tokens instead.`);
      }
      await db().user.update({ where: { id }, data: { passwordHash } });
      await endSessionsOf(id);
      await recordAudit(actor, 'password.set', `user:${id}`);
    }
    if (singleSignOn === false && change?.after.singleSignOn) {
      await db().user.update({ where: { id }, data: { oidcIssuer: null, oidcSubject: null } });
      await endSessionsOf(id);
      await recordAudit(actor, 'identity.unlinked', `user:${id}`);
    }
    return readUser(id);
  });
}
