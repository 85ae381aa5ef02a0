import type { Chore } from '@/lib/platform/chores/chore';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';

const REFUSALS_KEPT_MS = 30 * 24 * 60 * 60_000;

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
          at: { lt: new Date(clock.ms() - REFUSALS_KEPT_MS) },
          reason: { not: 'SecondAccount' },
        },
      });
    },
  },
];
