import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { db } from '@/lib/platform/db/client';
import { transaction } from '@/lib/platform/db/transaction';
import type { Queue, QueueBody } from './schemas';

/** Creates or updates; what is left out stays. */
export function saveQueue(actor: Actor, id: string, fields: QueueBody): Promise<Queue> {
  return transaction(async () => {
    await recordAudit(actor, 'queue.saved', `queue:${id}`, fields);
    // With a non-empty update Prisma makes this one statement, which two first saves can share.
    return db().queue.upsert({
      where: { id },
      create: { id, name: id, ...fields },
      update: { id, ...fields },
    });
  });
}
