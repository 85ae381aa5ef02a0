import type { Chore } from '@/lib/platform/chores/chore';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';

const HOUR_MS = 60 * 60 * 1000;
const KEY_LIFETIME_MS = 24 * HOUR_MS;

export const chores: Chore[] = [
  {
    name: 'forget-idempotency-keys',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      const before = new Date(clock.ms() - KEY_LIFETIME_MS);
      await db().idempotentAnswer.deleteMany({ where: { createdAt: { lt: before } } });
    },
  },
];
