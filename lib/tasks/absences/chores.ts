import type { Chore } from '@/lib/platform/basics/chore';
import { applyCover } from '@/lib/tasks/commands/apply-cover';

export const chores: Chore[] = [{ name: 'cover-absences', everyMs: 10_000, run: applyCover }];
