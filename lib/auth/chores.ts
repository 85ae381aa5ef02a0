import type { Chore } from '@/lib/background/chore';
import { clock } from '@/lib/clock';
import { db } from '@/lib/db/client';

export const chores: Chore[] = [
  {
    name: 'forget-sessions-and-attempts',
    everyMs: 10 * 60_000,
    async run(): Promise<void> {
      const past = { lt: clock.now() };
      await db().session.deleteMany({ where: { expiresAt: past } });
      await db().signInBucket.deleteMany({ where: { emptyAt: past } });
    },
  },
];
