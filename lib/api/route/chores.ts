import type { Chore } from '@/lib/platform/chores/chore';
import { daysAgo, HOUR_MS } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';

export const chores: Chore[] = [
  {
    name: 'forget-idempotency-keys',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      await db().idempotentAnswer.deleteMany({ where: { createdAt: { lt: daysAgo(1) } } });
    },
  },
];
