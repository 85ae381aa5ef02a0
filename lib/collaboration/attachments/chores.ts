import type { Chore } from '@/lib/platform/chores/chore';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { UNUSED } from '@/lib/processes/store/adopt-attachments';

const HOUR_MS = 60 * 60 * 1000;

export const chores: Chore[] = [
  {
    name: 'forget-unused-attachments',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      const before = new Date(clock.ms() - 24 * HOUR_MS);
      await query(`DELETE FROM attachments c WHERE ${UNUSED} AND created_at < $1`, [before]);
    },
  },
];
