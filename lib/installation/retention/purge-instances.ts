import { ENGINE_ACTOR } from '@/engine/base/actor';
import { dueInstancesSql } from '@/lib/installation/store/due-instances';
import { purge } from '@/lib/installation/store/purge';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { inBatches, type Chore } from '@/lib/platform/chores/chore';
import { passOverFaults, restingIds } from '@/lib/platform/chores/pass-over-faults';
import { Parameters } from '@/lib/platform/db/parameters';
import { queryOnce } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { readRetentionDays } from './retention-setting';

const BATCH = 200;

/** Purges some of what is due, and says whether more may be left. */
export function purgeBatch(): Promise<boolean> {
  return transaction(async () => {
    const days = await readRetentionDays();
    const sql = new Parameters();
    const due = await queryOnce<{ id: string }>(
      `SELECT id FROM instances WHERE purged_at IS NULL AND id = ANY (ARRAY(
         SELECT id FROM (${dueInstancesSql(sql, days)}) due
         WHERE id <> ALL (${sql.add(restingIds('purge-old-data'), 'int8[]')}) LIMIT ${BATCH}
       )) FOR NO KEY UPDATE SKIP LOCKED`,
      sql.values,
    );
    await passOverFaults('purge-old-data', due, async (some) => {
      const instances = some.map(({ id }) => id);
      await purge(instances);
      await recordAudit(ENGINE_ACTOR, 'data.purged', 'retention', { days, instances });
    });
    return due.length === BATCH;
  });
}

export const chores: Chore[] = [
  { name: 'purge-old-data', everyMs: 60_000, run: () => inBatches(purgeBatch) },
];
