import type { Chore } from '@/lib/platform/chores/chore';
import { forgetSentValues } from '@/lib/processes/store/work-queue';
import { queueDueTimers } from './timers';
import { workOffQueue } from './work-off-queue';

export const chores: Chore[] = [
  { name: 'timers', everyMs: 500, run: queueDueTimers },
  { name: 'queued-work', everyMs: 200, run: workOffQueue },
  { name: 'forget-sent-values', everyMs: 60_000, run: forgetSentValues },
];
