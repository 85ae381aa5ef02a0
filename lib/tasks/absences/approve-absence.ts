import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { db } from '@/lib/platform/db/client';
import { transaction } from '@/lib/platform/db/transaction';
import { Problem } from '@/lib/platform/requests/problem';
import { applyCover } from './apply-cover';
import { findAbsence } from './read-absences';
import type { Absence, ApprovalBody } from './schemas';

/** Lets the substitute have the tasks that they are not eligible for, as an override does. */
export async function approveAbsence(
  manager: Actor,
  id: string,
  seen: ApprovalBody = {},
): Promise<Absence> {
  const { userId, substitute } = await findAbsence(id);
  if (substitute === manager.id) {
    throw new Problem('forbidden', 'Nobody can grant tasks to themselves. Ask another manager.');
  }
  await transaction(async () => {
    const { count } = await db().absence.updateMany({
      where: { id: BigInt(id), substitute, AND: seen },
      data: { approvedBy: manager.id },
    });
    if (!count)
      throw new Problem('conflict', 'This absence has just been changed. Look at it again.');
    await recordAudit(manager, 'absence.approved', `user:${userId}`, { substitute });
  });
  await applyCover();
  return findAbsence(id);
}
