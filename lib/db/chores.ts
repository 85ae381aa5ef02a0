import type { Chore } from '@/lib/background/chore';
import { isEmbedded } from './database';
import { tidyEmbedded } from './embedded/tidy-embedded';

export const chores: Chore[] = [
  {
    name: 'tidy-embedded-database',
    everyMs: 30_000,
    async run(): Promise<void> {
      if (isEmbedded()) await tidyEmbedded();
    },
  },
];
