import { normaliseId } from '@/engine/base/ids';
import { verifyPassword } from '@/lib/people/credentials/passwords';
import { findAccount } from '@/lib/people/store/sign-in';
import { throttle } from './throttle';

/** The caller's IP address, as the server has worked it out. */
export const ADDRESS_HEADER = 'x-baton-client';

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
