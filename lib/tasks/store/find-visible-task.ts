import type { Actor } from '@/engine/base/actor';
import { notEligible } from '@/engine/tasks/checks';
import { sightOf, type Sight } from '@/engine/tasks/permissions';
import { Problem } from '@/lib/platform/requests/problem';
import { findTask } from './find-task';
import type { StoredTask } from './task-row';

/** The task and how much of it the actor may see, or the one denial (rules O1 and E5). */
export async function findVisibleTask(
  actor: Actor,
  id: string,
): Promise<{ task: StoredTask; sight: Exclude<Sight, 'nothing'> }> {
  const task = await findTask(id);
  const sight = sightOf(task, actor);
  if (sight !== 'nothing') return { task, sight };
  const { code, detail } = notEligible(task, actor);
  throw new Problem(code, detail);
}
