import { asActing } from '@/engine/base/acting-person';
import type { Actor } from '@/engine/base/actor';
import type { Cause } from '@/engine/tasks/cause';
import { Slice } from './slice';

/** One request, or one piece of what it has queued, on its way through the instances that it moves. */
export interface Cascade {
  /** Who set it off, and why it would withdraw a task. */
  by: { actor: string | null; cause: Cause };
  slice: Slice;
  /** How often it has changed each instance. */
  steps: Map<string, number>;
  /** The ids of the messages that it has kept. */
  kept: Set<string>;
  /** Of a message or signal from outside: the recipients that no longer waited, and what it started. */
  outside: { missed: Set<string>; started: string[] };
}

export function newCascade(
  actor: string | null,
  cause: Cause = { cause: 'process_moved_on' },
): Cascade {
  const outside = { missed: new Set<string>(), started: [] };
  return { by: { actor, cause }, slice: new Slice(), steps: new Map(), kept: new Set(), outside };
}

/** For a start or a completion, whose expressions may ask who acts (rule V9). */
export const cascadeOf = (actor: Actor): Cascade => ({
  ...newCascade(actor.id),
  slice: new Slice(asActing(actor)),
});
