import type { Actor } from '@/engine/base/actor';
import { db } from '@/lib/platform/db/client';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { readUser } from './read-user';
import { saveUsers } from './save-users';
import type { ProfileFields, User } from './schemas';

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
