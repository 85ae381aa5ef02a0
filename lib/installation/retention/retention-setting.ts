import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { daysAgo } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { readStored, writeStored } from '@/lib/platform/db/stored-settings';
import { transaction } from '@/lib/platform/db/transaction';
import type { Retention } from './schemas';

const SETTING = 'retention';

/** Instances that ended before $1. A called instance waits for its outermost caller. */
export const DUE_INSTANCES = `instances WHERE parent_id IS NULL AND purged_at IS NULL AND ended_at < $1`;

export async function readRetentionDays(): Promise<number | null> {
  return (await readStored<Pick<Retention, 'days'>>(SETTING))?.days ?? null;
}

export async function readRetention(supposedDays?: number): Promise<Retention> {
  const days = supposedDays ?? (await readRetentionDays());
  if (days === null) return { days, due: 0 };
  const [row] = await query<{ due: number }>(`SELECT count(*)::int AS due FROM ${DUE_INSTANCES}`, [
    daysAgo(days),
  ]);
  return { days, due: row?.due ?? 0 };
}

export function setRetention(actor: Actor, days: number | null): Promise<Retention> {
  return transaction(async () => {
    const from = await readRetentionDays();
    await writeStored(SETTING, { days });
    if (from !== days)
      await recordAudit(actor, 'retention.changed', 'retention', { days: { from, to: days } });
    return readRetention();
  });
}
