import { normaliseId } from '@/engine/base/ids';
import { query } from '@/lib/platform/db/query';
import { verifyPassword } from '@/lib/people/credentials/passwords';
import { throttle } from './throttle';

/** The caller's IP address, as the server has worked it out. */
export const ADDRESS_HEADER = 'x-baton-client';

interface Account {
  id: string;
  passwordHash: string | null;
}

/** By id, or else by an email address that only one person is known to have. */
async function findAccount(name: string): Promise<Account | undefined> {
  if (name.includes('\0')) return undefined;
  const accounts = await query<Account>(
    `SELECT id, password_hash AS "passwordHash" FROM users
     WHERE kind = 'person' AND active AND (id = $1 OR (lower(email) = $1 AND NOT email_unverified))`,
    [name],
  );
  return accounts.length === 1 ? accounts[0] : accounts.find(({ id }) => id === name);
}

/** Gives the person's id, or null after the same work whatever was wrong. Throws `rate_limited`. */
export async function checkPassword(
  typedName: string,
  password: string,
  address: string,
): Promise<string | null> {
  const name = normaliseId(typedName);
  const account = await findAccount(name);
  const isRight = await throttle(name, address, () =>
    verifyPassword(password, account?.passwordHash ?? null),
  );
  return isRight && account ? account.id : null;
}
