import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { generateSecret, hashSecret } from './secrets';

export const SESSION_SECONDS = 14 * 24 * 60 * 60;
/** Baton hears that the provider has shut somebody out, or regrouped them, only when they sign in. */
export const SINGLE_SIGN_ON_SECONDS = 12 * 60 * 60;

/** Gives the secret that names the new session. */
export async function startSession(userId: string, seconds = SESSION_SECONDS): Promise<string> {
  const session = generateSecret();
  const expiresAt = new Date(clock.ms() + seconds * 1000);
  await db().session.create({ data: { hash: hashSecret(session), userId, expiresAt } });
  return session;
}

export async function endSession(session: string): Promise<void> {
  await db().session.deleteMany({ where: { hash: hashSecret(session) } });
}

export async function endSessionsOf(userId: string, kept: string | null = null): Promise<void> {
  await db().session.deleteMany({
    where: { userId, ...(kept && { hash: { not: hashSecret(kept) } }) },
  });
}
