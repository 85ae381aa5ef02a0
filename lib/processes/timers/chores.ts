import type { Chore } from '@/lib/platform/chores/chore';
import { fireStartTimers } from './fire-start-timers';
import { fireTimers } from './fire-timers';

export const chores: Chore[] = [
  { name: 'timers', everyMs: 500, run: fireTimers },
  { name: 'start-timers', everyMs: 1000, run: fireStartTimers },
];
