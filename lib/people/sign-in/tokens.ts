import { hasAccess, SYSTEM_ID, type Actor } from '@/engine/base/actor';
import { generateSecret, hashSecret } from '@/lib/people/credentials/secrets';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { readUser } from '@/lib/people/directory/read-user';
import type { Token } from '@/lib/people/directory/schemas';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';
import { invalidField, Problem } from '@/lib/platform/requests/problem';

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

async function checkOwner(actor: Actor, userId: string): Promise<void> {
  if (actor.id !== userId && !hasAccess(actor, 'admin')) {
    throw new Problem('forbidden', 'Only an admin can manage somebody else’s tokens.');
  }
  await readUser(userId);
}

export function createToken(actor: Actor, userId: string, name: string): Promise<IssuedToken> {
  return transaction(async () => {
    await checkOwner(actor, userId);
    if (userId === SYSTEM_ID) {
      throw invalidField(
        'id',
        `"${SYSTEM_ID}" uses ADMIN_TOKEN. Create a service of your own instead.`,
      );
    }
    const issued = await issueToken(userId, name);
    await recordAudit(actor, 'token.created', `user:${userId}`, { name });
    return issued;
  });
}

export async function listTokens(
  actor: Actor,
  userId: string,
  { limit, cursor }: PageQuery,
): Promise<Page<Token>> {
  await checkOwner(actor, userId);
  const rows = await query<Token>(
    `SELECT id, name, created_at AS "createdAt" FROM tokens
     WHERE user_id = $1 AND id > $2 ORDER BY id LIMIT $3`,
    [userId, readCursor(cursor, rowId) ?? 0, limit + 1],
  );
  return toPage(rows, limit, ({ id }) => id);
}

export function revokeToken(actor: Actor, userId: string, tokenId: string): Promise<void> {
  return transaction(async () => {
    await checkOwner(actor, userId);
    const [revoked] = await query<{ name: string }>(
      'DELETE FROM tokens WHERE id = $1 AND user_id = $2 RETURNING name',
      [tokenId, userId],
    );
    if (!revoked) throw new Problem('not_found', `"${userId}" has no token ${tokenId}.`);
    await recordAudit(actor, 'token.revoked', `user:${userId}`, revoked);
  });
}
