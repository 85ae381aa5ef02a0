import { LRUCache } from 'lru-cache';
import { clock } from '@/lib/platform/basics/clock';
import { singleton } from '@/lib/platform/basics/singleton';
import type { Crowded } from '@/lib/platform/db/lines';
import { currentScope } from '@/lib/platform/db/scope';
import { isUnavailable, sqlState } from '@/lib/platform/db/sql-state';
import { transaction } from '@/lib/platform/db/transaction';
import { logger } from '@/lib/platform/logging/logger';
import { metrics } from '@/lib/platform/metrics/metrics';

const REST_MS = 10 * 60_000;

/** The state of the transaction, a deadlock, rights, a lock, a cancelled statement, the disk. */
const DATABASE_TROUBLE = /^(25|40|42|55|57|58)/;

const faults = singleton(
  'faultyRows',
  () => new LRUCache<string, { chore: string; id: string; until: number }>({ max: 10_000 }),
);

/** The rows that failed on this node lately. A chore that would meet them again leaves them out. */
export function restingIds(chore: string): string[] {
  const now = clock.ms();
  return [...faults.values()]
    .filter((fault) => fault.chore === chore && fault.until > now)
    .map(({ id }) => id);
}

/**
 * Does `work` on all rows at once or, if that fails, on ever smaller parts, and answers with the
 * rows that fail alone. In a transaction a failed part is undone; outside one, `work` must be
 * safe to repeat. Trouble with the database is no row's fault, and is thrown.
 */
export async function passOverFaults<Row extends { id: string }>(
  chore: string,
  rows: Row[],
  work: (rows: Row[]) => Promise<unknown>,
): Promise<Row[]> {
  const [first] = rows;
  if (!first) return [];
  try {
    await (currentScope() ? transaction(() => work(rows)) : work(rows));
    return [];
  } catch (err) {
    const isInLine = (err as Crowded | null)?.crowdedLine !== undefined;
    if (isInLine || isUnavailable(err) || DATABASE_TROUBLE.test(sqlState(err) ?? '')) throw err;
    if (rows.length > 1) {
      const half = Math.ceil(rows.length / 2);
      return [
        ...(await passOverFaults(chore, rows.slice(0, half), work)),
        ...(await passOverFaults(chore, rows.slice(half), work)),
      ];
    }
    const { id } = first;
    faults.set(`${chore} ${id}`, { chore, id, until: clock.ms() + REST_MS });
    metrics.faultyRows.inc({ chore });
    logger.error({ chore, id, err }, 'a row was passed over');
    return rows;
  }
}
