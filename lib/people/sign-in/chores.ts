import type { Chore } from '@/lib/platform/chores/chore';
import { clock, daysAgo } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';

export const chores: Chore[] = [
  {
    name: 'forget-sessions-and-attempts',
    everyMs: 10 * 60_000,
    async run(): Promise<void> {
      const past = { lt: clock.now() };
      await db().session.deleteMany({ where: { expiresAt: past } });
      await db().signInBucket.deleteMany({ where: { emptyAt: past } });
      // A second account gets in, so no later attempt would list it again.
      await db().refusedSignIn.deleteMany({
        where: {
          at: { lt: daysAgo(30) },
          reason: { not: 'SecondAccount' },
        },
      });
    },
  },
];
