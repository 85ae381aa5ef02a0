import { chores as authChores } from '@/lib/auth/chores';
import { chores as databaseChores } from '@/lib/db/chores';
import { chores as httpChores } from '@/lib/http/chores';
import { chores as retentionChores } from '@/lib/retention/chores';
import { chores as absenceChores } from '@/lib/absences/chores';
import { chores as deadlineChores } from '@/lib/deadlines/chores';
import { chores as offboardingChores } from '@/lib/offboarding/chores';
import { chores as timerChores } from '@/lib/timers/chores';
import type { Chore } from './chore';

export const allChores: Chore[] = [
  // One line for each feature.
  ...databaseChores,
  ...authChores,
  ...httpChores,
  ...timerChores,
  ...retentionChores,
  ...absenceChores,
  ...deadlineChores,
  ...offboardingChores,
];
