import { asActing } from '@/engine/base/acting-person';
import type { Actor } from '@/engine/base/actor';
import type { Cause } from '@/engine/tasks/cause';
import { Budget } from './budget';

/** One request on its way through all the instances that it moves, in one transaction. */
export interface Cascade {
  /** Who set it off, and why it would withdraw a task. */
  by: { actor: string | null; cause: Cause };
  budget: Budget;
  /** How often it has changed each instance. */
  steps: Map<string, number>;
  /** The ids of the messages that it has kept. */
  kept: Set<string>;
  /** The instances that a message or signal from outside has reached. */
  reached: { resumed: string[]; started: string[] };
}

export function newCascade(
  actor: string | null,
  cause: Cause = { cause: 'process_moved_on' },
): Cascade {
  const reached = { resumed: [], started: [] };
  return { by: { actor, cause }, budget: new Budget(), steps: new Map(), kept: new Set(), reached };
}

/** For a start or a completion, whose expressions may ask who acts (rule V9). */
export const cascadeOf = (actor: Actor): Cascade => ({
  ...newCascade(actor.id),
  budget: new Budget(asActing(actor)),
});
