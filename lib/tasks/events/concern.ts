import { compact } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { isClaimableBy } from '@/engine/tasks/audience';
import { holds, isEscalatedTo, sightOf } from '@/engine/tasks/permissions';
import {
  EVERYBODY,
  groupPrincipal,
  offeredPrincipals,
  userPrincipal,
} from '@/engine/tasks/principals';
import type { NewTask } from '@/engine/tasks/task';
import { oversees } from '@/engine/base/scope';
import { OVERSEERS, queueKey, type Subscriber } from './subscribers';

/** Finds at least everybody whom the task concerns. `concernOf` has the last word. */
export function keysFor(task: NewTask): string[] {
  const { queue } = task;
  return [
    ...compact([task.holder, task.createdBy, task.completedBy]).map(userPrincipal),
    OVERSEERS,
    ...compact([task.escalatedAt && task.escalateTo]).map(groupPrincipal),
    ...offeredPrincipals(task).map((key) =>
      key === EVERYBODY && queue !== null ? queueKey(queue) : key,
    ),
  ];
}

/** Every view but `all`. */
function isInOwnViews(task: NewTask, actor: Actor): boolean {
  if (task.createdBy === actor.id || task.completedBy === actor.id) return true;
  if (task.status !== 'open') return false;
  return holds(task, actor) || isClaimableBy(task, actor) || isEscalatedTo(task, actor);
}

/** `other` is a task that they could have on screen, though it is in none of their own views. */
export type Concern = 'listed' | 'other' | null;

/** How a change concerns a stream, given the task before and after it. */
export function concernOf(states: NewTask[], { actor, extras }: Subscriber): Concern {
  if (states.some((task) => isInOwnViews(task, actor))) return 'listed';
  if (!extras) return states.some((task) => oversees(actor, task)) ? 'listed' : null;
  return states.some((task) => sightOf(task, actor) !== 'nothing') ? 'other' : null;
}
