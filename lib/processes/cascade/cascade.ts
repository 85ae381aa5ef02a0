import { asActing } from '@/engine/base/acting-person';
import type { Actor } from '@/engine/base/actor';
import { Budget } from './budget';

/** One request on its way through all the instances that it moves, in one transaction. */
export interface Cascade {
  /** Who set it off, and why it would withdraw a task. */
  by: { actor: string | null; cause: string };
  budget: Budget;
  /** How many commands between instances led here. */
  depth: number;
  /** How often it has changed each instance. */
  steps: Map<string, number>;
  messages: {
    /** The ids of those that it has kept. */
    kept: Set<string>;
    /** For each instance that is taking kept messages, the waits that have yet to look. */
    unserved: Map<string, { name: string; correlationKey: string | null }[]>;
    /** The processes and keys whose kept start messages it is working off. */
    restarting: Set<string>;
  };
}

export function newCascade(actor: string | null, cause = 'The process moved on.'): Cascade {
  const messages: Cascade['messages'] = {
    kept: new Set(),
    unserved: new Map(),
    restarting: new Set(),
  };
  return { by: { actor, cause }, budget: new Budget(), depth: 0, steps: new Map(), messages };
}

/** For a start or a completion, whose expressions may ask who acts (rule V9). */
export const cascadeOf = (actor: Actor): Cascade => ({
  ...newCascade(actor.id),
  budget: new Budget(asActing(actor)),
});

/** For a command that one instance gives another. */
export function deeper(cascade: Cascade): Cascade {
  const depth = cascade.depth + 1;
  cascade.budget.hop(depth);
  return { ...cascade, depth };
}
