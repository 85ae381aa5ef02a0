import { publish } from '@/lib/tasks/store/hints/publish';
import type { Actor } from '@/engine/base/actor';
import { createToken, type IssuedToken } from '@/lib/people/sign-in/tokens';
import { NOTIFY_OF_TOKEN } from '@/lib/collaboration/store/notifications';
import type { TokenBody } from '@/lib/people/access/schemas';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';

/** Rule A7: a token acts in a person's name, so they hear of one that somebody else makes. */
export function createTokenAndTell(
  actor: Actor,
  userId: string,
  body: TokenBody,
): Promise<IssuedToken> {
  return transaction(async () => {
    const issued = await createToken(actor, userId, body);
    if (userId !== actor.id) {
      await query(NOTIFY_OF_TOKEN, [userId, issued.id, actor.id, clock.now()]);
      publish({ kind: 'notified', ids: [userId] });
    }
    return issued;
  });
}
