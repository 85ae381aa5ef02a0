import type { Chore } from '@/lib/platform/chores/chore';
import { advanceOffboarding } from './advance-offboarding';

/** A shutdown waits for a run, so a run is kept short. */
const BATCHES_A_RUN = 10;

export const chores: Chore[] = [
  {
    name: 'offboard',
    everyMs: 1000,
    async run(): Promise<void> {
      for (let batch = 0; batch < BATCHES_A_RUN; batch++) {
        if (!(await advanceOffboarding())) return;
      }
    },
  },
];
