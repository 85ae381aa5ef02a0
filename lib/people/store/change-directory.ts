import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';

const DIRECTORY_LOCK = 72_707_370;

/** Changes take turns, so that two admins who demote each other can't both succeed (rule I5). */
export function changeDirectory<Value>(work: () => Promise<Value>): Promise<Value> {
  return transaction(async () => {
    await query('SELECT pg_advisory_xact_lock($1)', [DIRECTORY_LOCK]);
    return work();
  });
}
