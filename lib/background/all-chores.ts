import { chores as authChores } from '@/lib/auth/chores';
import { chores as databaseChores } from '@/lib/db/chores';
import { chores as httpChores } from '@/lib/http/chores';
import { chores as retentionChores } from '@/lib/retention/chores';
import { chores as absenceChores } from '@/lib/absences/chores';
import { chores as deadlineChores } from '@/lib/deadlines/chores';
import { chores as offboardingChores } from '@/lib/offboarding/chores';
import { chores as timerChores } from '@/lib/timers/chores';
import { chores as eventChores } from '@/lib/events/chores';
import { chores as attachmentChores } from '@/lib/attachments/chores';
import { chores as notificationChores } from '@/lib/notifications/chores';
import { chores as distributionChores } from '@/lib/distribution/chores';
import { chores as tallyChores } from '@/lib/tallies/chores';
import { chores as messageChores } from '@/lib/messages/chores';
import type { Chore } from './chore';

export const allChores: Chore[] = [
  // One line for each feature.
  ...databaseChores,
  ...authChores,
  ...httpChores,
  ...timerChores,
  ...messageChores,
  ...eventChores,
  ...attachmentChores,
  ...notificationChores,
  ...distributionChores,
  ...retentionChores,
  ...absenceChores,
  ...deadlineChores,
  ...offboardingChores,
  ...tallyChores,
];
