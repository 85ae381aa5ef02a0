import { ENGINE_ACTOR } from '@/engine/base/actor';
import { purge } from '@/lib/installation/store/purge';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { daysAgo } from '@/lib/platform/basics/clock';
import { inBatches, type Chore } from '@/lib/platform/chores/chore';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { DUE_INSTANCES, readRetentionDays } from './retention-setting';

const BATCH = 200;

/** Purges some of what is due, and says whether more may be left. */
export function purgeBatch(): Promise<boolean> {
  return transaction(async () => {
    const days = await readRetentionDays();
    if (days === null) return false;
    const due = await query<{ id: string }>(
      `SELECT id FROM ${DUE_INSTANCES} ORDER BY ended_at LIMIT ${BATCH} FOR NO KEY UPDATE SKIP LOCKED`,
      [daysAgo(days)],
    );
    if (due.length === 0) return false;
    const instances = due.map(({ id }) => id);
    await purge(instances);
    await recordAudit(ENGINE_ACTOR, 'data.purged', 'retention', { days, instances });
    return due.length === BATCH;
  });
}

export const chores: Chore[] = [
  { name: 'purge-old-data', everyMs: 60_000, run: () => inBatches(purgeBatch) },
];
