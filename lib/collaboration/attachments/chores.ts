import type { Chore } from '@/lib/platform/chores/chore';
import { daysAgo, HOUR_MS } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { UNUSED } from '@/lib/processes/store/adopt-attachments';

export const chores: Chore[] = [
  {
    name: 'forget-unused-attachments',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      await query(`DELETE FROM attachments c WHERE ${UNUSED} AND created_at < $1`, [daysAgo(1)]);
    },
  },
];
