import type { Chore } from '@/lib/platform/chores/chore';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { FORGET_EXPIRED } from '@/lib/processes/store/kept-messages';

const BATCH = 1000;

export const chores: Chore[] = [
  {
    name: 'forget-expired-messages',
    everyMs: 60_000,
    async run(): Promise<void> {
      while ((await query(FORGET_EXPIRED, [clock.now(), BATCH])).length === BATCH);
    },
  },
];
