import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { generateSecret, hashSecret } from '@/lib/people/credentials/secrets';

export interface IssuedToken {
  id: string;
  token: string;
}

/** Only the hash is kept. The prefix lets secret scanners recognise a token that has leaked. */
export async function issueToken(userId: string, name: string): Promise<IssuedToken> {
  const token = `baton_${generateSecret()}`;
  const { id } = await db().token.create({
    data: { userId, name, hash: hashSecret(token), createdAt: clock.now() },
  });
  return { id: String(id), token };
}
