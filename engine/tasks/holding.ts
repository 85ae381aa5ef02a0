import type { Stamp } from './fact';
import type { NewTask } from './task';

/** The fields that change with the holder (rule R2): all that was the old holder's own ends. */
export function heldBy(
  task: NewTask,
  holder: string | null,
  { actor, at }: Stamp,
): Partial<NewTask> {
  return {
    holder,
    assignedBy: holder === null ? null : actor,
    assignedAt: holder === null ? null : at,
    granted: false,
    coveringFor: null,
    coveredGrant: false,
    followUpAt: task.holderSnoozed ? null : task.followUpAt,
    holderSnoozed: false,
  };
}
