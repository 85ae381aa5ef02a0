import type { Chore } from '@/lib/platform/chores/chore';
import { query } from '@/lib/platform/db/query';
import { updateTallies } from './update-tallies';

export const chores: Chore[] = [
  {
    // Readers update the tallies too. This keeps their share small.
    name: 'update-tallies',
    everyMs: 2000,
    async run(): Promise<void> {
      const waiting = await query('SELECT FROM task_deltas LIMIT 1');
      if (waiting.length > 0) await updateTallies();
    },
  },
];
