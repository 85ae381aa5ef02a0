import type { Actor } from '@/engine/base/actor';
import { explain, type Explanation } from '@/engine/tasks/commands/explain';
import { mayReassign } from '@/engine/tasks/permissions';
import { clock } from '@/lib/platform/basics/clock';
import { findActor } from '@/lib/people/store/actor';
import { Problem } from '@/lib/platform/requests/problem';
import { findVisibleTask } from '@/lib/tasks/store/find-task';

export async function explainTask(
  actor: Actor,
  id: string,
  userId: string,
): Promise<Explanation & { userId: string }> {
  const { task } = await findVisibleTask(actor, id);
  if (userId !== actor.id && !mayReassign(task, actor)) {
    throw new Problem(
      'forbidden',
      'Only those who can reassign a task can ask about other people.',
    );
  }
  const person = await findActor(userId);
  if (!person) throw new Problem('unknown_user', `There is nobody with the id ${userId}.`);
  return { userId, ...explain(task, person, clock.iso()) };
}
