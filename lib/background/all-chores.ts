import { chores as authChores } from '@/lib/auth/chores';
import { chores as databaseChores } from '@/lib/db/chores';
import { chores as httpChores } from '@/lib/http/chores';
import { chores as retentionChores } from '@/lib/retention/chores';
import type { Chore } from './chore';

export const allChores: Chore[] = [
  // One line for each feature.
  ...databaseChores,
  ...authChores,
  ...httpChores,
  ...retentionChores,
];
