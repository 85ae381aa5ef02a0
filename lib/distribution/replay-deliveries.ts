import type { Actor } from '@/engine/actor';
import { recordAudit } from '@/lib/audit/record-audit';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { transaction } from '@/lib/db/transaction';
import { Problem } from '@/lib/http/problem';
import { findDistributor } from './list-distributors';

/** Queues deliveries again, with all their attempts. */
function replay(
  actor: Actor,
  subject: string,
  which: string,
  id: string,
): Promise<{ count: number }> {
  return transaction(async () => {
    const { length: count } = await query(
      `UPDATE deliveries SET status = 'pending', attempts = 0, run_at = $2 WHERE ${which} RETURNING id`,
      [id, clock.now()],
    );
    if (count) await recordAudit(actor, `${subject}.replayed`, `${subject}:${id}`, { count });
    return { count };
  });
}

export async function replayDelivery(actor: Actor, id: string): Promise<void> {
  const { count } = await replay(actor, 'delivery', 'id = $1', id);
  if (!count) throw new Problem('not_found', `There is no delivery ${id}. Old ones are deleted.`);
}

/** Those that were given up, and those that are waiting out a failure. */
export async function replayFailures(
  actor: Actor,
  distributorId: string,
): Promise<{ count: number }> {
  await findDistributor(distributorId);
  const which = "distributor_id = $1 AND status <> 'delivered' AND last_error IS NOT NULL";
  return replay(actor, 'distributor', which, distributorId);
}
