import { chores as databaseChores } from '@/lib/db/chores';
import type { Chore } from './chore';

export const allChores: Chore[] = [
  // One line for each feature.
  ...databaseChores,
];
