import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import type { Retention } from './schemas';

const SETTING = 'retention';
const DAY_MS = 24 * 60 * 60 * 1000;

/** Instances that ended before $1. A called instance waits for its outermost caller. */
export const DUE_INSTANCES = `instances WHERE parent_id IS NULL AND purged_at IS NULL AND ended_at < $1`;

export const daysAgo = (days: number): Date => new Date(clock.ms() - days * DAY_MS);

export async function readRetentionDays(): Promise<number | null> {
  const setting = await db().storedSetting.findUnique({ where: { name: SETTING } });
  return (setting?.value as Pick<Retention, 'days'> | undefined)?.days ?? null;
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
    const value = { days };
    await db().storedSetting.upsert({
      where: { name: SETTING },
      create: { name: SETTING, value },
      update: { value },
    });
    if (from !== days)
      await recordAudit(actor, 'retention.changed', 'retention', { days: { from, to: days } });
    return readRetention();
  });
}
