import type { Chore } from '@/lib/platform/chores/chore';
import { shutdown } from '@/lib/platform/basics/shutdown';
import { purgeBatch } from './purge-instances';

export const chores: Chore[] = [
  {
    name: 'purge-old-data',
    everyMs: 60_000,
    async run(): Promise<void> {
      while (!shutdown.signal.aborted && (await purgeBatch()));
    },
  },
];
