import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { query } from '@/lib/platform/db/query';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { Problem } from '@/lib/platform/requests/problem';
import { findQueue } from './find-queue';

/** Closed tasks and models may go on naming it. */
export function deleteQueue(actor: Actor, id: string): Promise<void> {
  return changeDirectory(async () => {
    const { name } = await findQueue(id);
    const deleted = await query(
      `DELETE FROM queues WHERE id = $1
       AND NOT EXISTS (SELECT FROM tasks WHERE queue = $1 AND status = 'open') RETURNING id`,
      [id],
    );
    if (deleted.length === 0) {
      throw new Problem('conflict', `“${name}” still has open tasks. Finish or move them first.`);
    }
    await recordAudit(actor, 'queue.deleted', `queue:${id}`, { name });
  });
}
