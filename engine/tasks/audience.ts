import type { Actor } from '../base/actor';
import { groupsFor, isEligible } from './eligibility';
import { isStandalone, type NewTask } from './task';

export const ROUTING_LABELS = [
  'unrouted',
  'held',
  'queued_waiting',
  'queued_claimed',
  'offered',
  'offered_claimed',
  'queued_offered_waiting',
  'queued_offered_claimed',
] as const;
export type RoutingLabel = (typeof ROUTING_LABELS)[number];

type Routed = Pick<NewTask, 'holder' | 'queue' | 'role' | 'instanceId'>;

export function routingLabel(task: Routed): RoutingLabel {
  const held = task.holder !== null;
  if (task.queue !== null) {
    return `${task.role === null ? 'queued' : 'queued_offered'}_${held ? 'claimed' : 'waiting'}`;
  }
  if (task.role !== null || !isStandalone(task)) return held ? 'offered_claimed' : 'offered';
  return held ? 'held' : 'unrouted';
}

/** Whether the routing reaches a person, whatever the model says about them. */
export function isInAudience(task: NewTask, person: Actor): boolean {
  if (task.queue !== null) return person.queues.includes(task.queue);
  if (task.role !== null) return groupsFor(task, person).includes(task.role);
  return !isStandalone(task);
}

/** True also while somebody else holds the task. */
export function isOfferedTo(task: NewTask, actor: Actor): boolean {
  return actor.kind === 'person' && isInAudience(task, actor) && isEligible(task, actor);
}

export function isClaimableBy(task: NewTask, actor: Actor): boolean {
  return task.status === 'open' && task.holder === null && !task.locked && isOfferedTo(task, actor);
}
