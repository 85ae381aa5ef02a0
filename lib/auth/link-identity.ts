import { recordAudit } from '@/lib/audit/record-audit';
import { db } from '@/lib/db/client';
import { query } from '@/lib/db/query';
import type { User } from '@/lib/directory/schemas';
import { USER_COLUMNS } from '@/lib/directory/user-columns';
import type { Identity } from './read-claims';
import { endSessionsOf } from './sessions';

type Link = Pick<Identity, 'issuer' | 'subject'>;

export async function findLinked({ issuer, subject }: Link): Promise<User | undefined> {
  const [user] = await query<User>(
    `SELECT ${USER_COLUMNS} FROM users u WHERE oidc_issuer = $1 AND oidc_subject = $2`,
    [issuer, subject],
  );
  return user;
}

export async function linkIdentity(
  actor: { id: string },
  id: string,
  { issuer, subject }: Link,
): Promise<void> {
  await db().user.update({ where: { id }, data: { oidcIssuer: issuer, oidcSubject: subject } });
  await db().refusedSignIn.deleteMany({ where: { issuer, subject } });
  await recordAudit(actor, 'identity.linked', `user:${id}`, { issuer });
}

export async function unlinkIdentity(actor: { id: string }, id: string): Promise<void> {
  await db().user.update({ where: { id }, data: { oidcIssuer: null, oidcSubject: null } });
  await endSessionsOf(id);
  await recordAudit(actor, 'identity.unlinked', `user:${id}`);
}
