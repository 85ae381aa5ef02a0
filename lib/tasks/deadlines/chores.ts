import type { Chore } from '@/lib/platform/chores/chore';
import { escalateTasks } from './escalate-tasks';
import { returnUntouchedTasks } from './return-untouched-tasks';

export const chores: Chore[] = [
  { name: 'escalate-tasks', everyMs: 1000, run: escalateTasks },
  { name: 'return-untouched-tasks', everyMs: 30_000, run: returnUntouchedTasks },
];
