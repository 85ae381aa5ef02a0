import { inBatches, type Chore } from '@/lib/platform/chores/chore';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { notifyOfDueTasks } from './notify-of-due-tasks';
import { queueMail } from './queue-mail';

const HOUR_MS = 60 * 60 * 1000;
const KEPT_MS = 30 * 24 * HOUR_MS;

export const chores: Chore[] = [
  { name: 'notify-of-due-tasks', everyMs: 10_000, run: () => inBatches(notifyOfDueTasks) },
  { name: 'queue-mail', everyMs: 2000, run: () => inBatches(queueMail) },
  {
    name: 'forget-notifications',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      const before = new Date(clock.ms() - KEPT_MS);
      await db().notification.deleteMany({ where: { createdAt: { lt: before } } });
    },
  },
];
