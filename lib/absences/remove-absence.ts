import { hasAccess, type Actor } from '@/engine/actor';
import { recordAudit } from '@/lib/audit/record-audit';
import { db } from '@/lib/db/client';
import { transaction } from '@/lib/db/transaction';
import { Problem } from '@/lib/http/problem';
import { applyCover } from './apply-cover';
import { findAbsence } from './read-absences';

/** Calls an absence off, or ends it early. Its tasks come back. */
export async function removeAbsence(actor: Actor, id: string): Promise<void> {
  const { userId, startsAt, endsAt } = await findAbsence(id);
  if (userId !== actor.id && !hasAccess(actor, 'manager')) {
    throw new Problem('forbidden', "Only a manager can remove somebody else's absence.");
  }
  await transaction(async () => {
    await db().absence.deleteMany({ where: { id: BigInt(id) } });
    await recordAudit(actor, 'absence.removed', `user:${userId}`, { startsAt, endsAt });
  });
  await applyCover();
}
