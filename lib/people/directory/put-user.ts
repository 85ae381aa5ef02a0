import { difference } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { splitIds } from '@/engine/base/ids';
import { msg, type Message } from '@/engine/base/message';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { unlinkIdentity } from './link-identity';
import { hashNewPassword, verifyPassword } from '@/lib/people/credentials/passwords';
import { endSessionsOf } from '@/lib/people/credentials/sessions';
import { db } from '@/lib/platform/db/client';
import { invalidField } from '@/lib/platform/requests/problem';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { findUsers, readUser } from './read-user';
import { saveUsers } from './save-users';
import { shutOutOthers, warnOwner } from './secure-account';
import {
  MAX_GROUPS,
  type ProfileFields,
  type User,
  type UserEdits,
  type UserFields,
} from './schemas';

/** Somebody who took over a demo account would inherit its password, its work and its removal. */
export const demoIdMessage = (id: string): Message =>
  msg(
    '"{id}" is a demo account, which can’t become somebody else’s. Remove the demo first, under Data, or choose another id.',
    { id },
  );

async function isPasswordOf(id: string, password: string): Promise<boolean> {
  const user = await db().user.findUnique({ where: { id }, select: { passwordHash: true } });
  return user?.passwordHash ? verifyPassword(password, user.passwordHash) : false;
}

/** Creates or updates. With `onlyNew`, a taken id is refused rather than overwritten. */
export async function putUser(
  actor: { id: string },
  id: string,
  { password, singleSignOn, ...fields }: UserFields & Pick<UserEdits, 'setAttributes'>,
  { onlyNew = false } = {},
): Promise<User> {
  const passwordHash = password && (await hashNewPassword(password, 'password', id));
  // A script that sends the same account again ends sessions, but revokes no token and sends no mail.
  const isNewPassword = password && !(await isPasswordOf(id, password));
  return changeDirectory(async () => {
    const [before] = await findUsers([id]);
    if (before?.demo && (onlyNew || fields.name || fields.email || fields.kind)) {
      throw invalidField('id', demoIdMessage(id));
    }
    if (onlyNew && before)
      throw invalidField('id', msg('"{id}" is taken. Choose another id.', { id }));
    // Before the address changes, so that the mail reaches whoever had the account.
    if (isNewPassword && before?.hasPassword) await shutOutOthers(actor, id, 'password.set');
    else if (isNewPassword && before?.singleSignOn) await warnOwner(id, 'password.set');
    const [change] = await saveUsers(actor, [{ id, ...fields }]);

    if (passwordHash) {
      if (change?.after.kind === 'service') {
        throw invalidField(
          'password',
          msg('"{id}" is a service, which uses tokens instead.', { id }),
        );
      }
      await db().user.update({ where: { id }, data: { passwordHash } });
      await endSessionsOf(id);
      await recordAudit(actor, 'password.set', `user:${id}`);
    }
    if (singleSignOn === false && before?.singleSignOn) await unlinkIdentity(actor, id);
    return readUser(id);
  });
}

/** Changes somebody who exists, and leaves their other groups as they are at this moment. */
export function editUser(
  actor: { id: string },
  id: string,
  { joinGroups = [], leaveGroups = [], ...fields }: UserEdits,
): Promise<User> {
  return changeDirectory(async () => {
    const groups = [...difference((await readUser(id)).groups, leaveGroups), ...joinGroups];
    if (splitIds(groups).length > MAX_GROUPS) {
      throw invalidField(
        'joinGroups',
        msg('A person can be in at most {max} groups.', { max: MAX_GROUPS }),
      );
    }
    return putUser(actor, id, { ...fields, groups });
  });
}

/** Not the email address: single sign-on trusts it to say whose account this is. */
export function updateProfile(
  actor: Actor,
  { name, ...preferences }: ProfileFields,
): Promise<User> {
  return changeDirectory(async () => {
    await saveUsers(actor, [{ id: actor.id, name }]);
    await db().user.update({ where: { id: actor.id }, data: preferences });
    return readUser(actor.id);
  });
}
