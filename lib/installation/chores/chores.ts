import type { Chore } from '@/lib/platform/chores/chore';
import { isEmbedded } from '@/lib/platform/db/database';
import { tidyEmbedded } from '@/lib/installation/store/tidy-embedded';

export const chores: Chore[] = [
  {
    name: 'tidy-embedded-database',
    everyMs: 30_000,
    async run(): Promise<void> {
      if (isEmbedded()) await tidyEmbedded();
    },
  },
];
