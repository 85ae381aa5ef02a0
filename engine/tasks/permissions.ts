import type { Actor } from '../base/actor';
import { isOfferedTo } from './audience';
import { groupsFor, isEligible } from './eligibility';
import type { NewTask } from './task';
import { can, manages, oversees } from '../base/scope';

export const holds = (task: NewTask, actor: Actor): boolean => task.holder === actor.id;

export const mayWorkOn = (task: NewTask, actor: Actor): boolean =>
  isOfferedTo(task, actor) ||
  (actor.kind === 'person' && holds(task, actor) && isEligible(task, actor));

/** Rule O1, whatever the task's status. */
export const mayOpen = (task: NewTask, actor: Actor): boolean =>
  task.createdBy === actor.id || mayWorkOn(task, actor);

export const mayRoute = (task: NewTask, actor: Actor): boolean =>
  manages(actor, task) || task.createdBy === actor.id;

export function isEscalatedTo(task: NewTask, actor: Actor): boolean {
  if (task.escalatedAt === null || task.escalateTo === null) return false;
  return groupsFor(task, actor).includes(task.escalateTo);
}

export const mayReassign = (task: NewTask, actor: Actor): boolean =>
  mayRoute(task, actor) || holds(task, actor) || isEscalatedTo(task, actor);

/** Whether the actor sees the task's form, data and summary in their own right. */
export function seesData(task: NewTask, actor: Actor): boolean {
  if (!can(actor, 'inbox.work')) return false;
  if (task.status === 'open') return mayOpen(task, actor);
  return task.completedBy === actor.id || task.createdBy === actor.id;
}

/** `audited` is an admin's look at the data of a closed task, which must be logged. */
export type Sight = 'data' | 'audited' | 'header' | 'nothing';

export function sightOf(task: NewTask, actor: Actor): Sight {
  if (seesData(task, actor)) return 'data';
  if (task.status !== 'open' && can(actor, 'data.read')) return 'audited';
  const seesHeader =
    oversees(actor, task) ||
    (actor.kind === 'service' && can(actor, 'inbox.read')) ||
    isEscalatedTo(task, actor) ||
    mayOpen(task, actor);
  return seesHeader ? 'header' : 'nothing';
}
