import type { Chore } from '@/lib/platform/chores/chore';
import { applyCover } from './apply-cover';

export const chores: Chore[] = [{ name: 'cover-absences', everyMs: 10_000, run: applyCover }];
