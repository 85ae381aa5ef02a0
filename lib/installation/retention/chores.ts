import { inBatches, type Chore } from '@/lib/platform/chores/chore';
import { purgeBatch } from './purge-instances';

export const chores: Chore[] = [
  { name: 'purge-old-data', everyMs: 60_000, run: () => inBatches(purgeBatch) },
];
