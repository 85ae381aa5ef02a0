import { recordAudit } from '@/lib/audit/record-audit';
import { db } from '@/lib/db/client';
import { query } from '@/lib/db/query';
import { changeDirectory } from '@/lib/directory/change-directory';
import { hasAdmin } from '@/lib/directory/has-admin';
import { findUsers } from '@/lib/directory/read-user';
import { saveUsers } from '@/lib/directory/save-users';
import type { User } from '@/lib/directory/schemas';
import { USER_COLUMNS } from '@/lib/directory/user-columns';
import type { Identity } from './read-claims';
import type { SignInRefusal } from './schemas';

type Admission = { userId: string } | { refusal: SignInRefusal };

async function findLinked({ issuer, subject }: Identity): Promise<User | undefined> {
  const [user] = await query<User>(
    `SELECT ${USER_COLUMNS} FROM users u WHERE oidc_issuer = $1 AND oidc_subject = $2`,
    [issuer, subject],
  );
  return user;
}

/** The only way into an account that exists: the provider has verified the address on it. */
async function findByVerifiedEmail({
  id,
  email,
  isEmailVerified,
}: Identity): Promise<User | undefined> {
  if (!email || !isEmailVerified) return undefined;
  // Only ASCII is folded: Unicode would make the Kelvin sign match somebody else's "k".
  const users = await query<User>(
    `SELECT ${USER_COLUMNS} FROM users u WHERE kind = 'person' AND oidc_subject IS NULL
       AND lower(email COLLATE "C") = lower($1 COLLATE "C")`,
    [email],
  );
  return users.length === 1 ? users[0] : users.find((user) => user.id === id);
}

async function link(id: string, { issuer, subject }: Identity): Promise<void> {
  await db().user.update({ where: { id }, data: { oidcIssuer: issuer, oidcSubject: subject } });
  await recordAudit({ id }, 'identity.linked', `user:${id}`, { issuer });
}

/** Finds or creates the account of somebody whom the identity provider has signed in. */
export function admitIdentity(identity: Identity): Promise<Admission> {
  return changeDirectory(async (): Promise<Admission> => {
    const user = (await findLinked(identity)) ?? (await findByVerifiedEmail(identity));
    const id = user?.id ?? identity.id;
    if (!id) return { refusal: 'UnusableId' };
    if (!user && (await findUsers([id])).length > 0) return { refusal: 'AccountExists' };
    if (user && !user.active) return { refusal: 'Deactivated' };

    // Rule I5 outranks the provider.
    const isLastAdmin = user?.access === 'admin' && !(await hasAdmin([id]));
    const { name, email, groups } = identity;
    await saveUsers({ id }, [
      { id, name, email, groups, access: isLastAdmin ? 'admin' : identity.access },
    ]);
    if (!user?.singleSignOn) await link(id, identity);
    return { userId: id };
  });
}
