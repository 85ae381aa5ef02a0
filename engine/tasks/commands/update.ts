import { hasAccess } from '../../actor';
import { mustBeOpen, mustBeUnlocked, mustMatchVersion, mustRoute } from '../checks';
import type { Attempt, TaskEdits } from '../command';
import { change, refusal, UNCHANGED, type Decision, type Refusal } from '../decision';
import { fact } from '../fact';
import { holds } from '../permissions';

function mustBeAllowed({ task, command: { edits }, actor }: Attempt<'update'>): Refusal | null {
  if (edits.locked !== undefined && !hasAccess(actor, 'manager')) {
    return refusal('forbidden', 'Only a manager can lock or unlock a task.');
  }
  const onlySnoozes = Object.keys(edits).every((field) => field === 'followUpAt');
  return onlySnoozes && holds(task, actor) ? null : mustRoute(task, actor);
}

/** Editing, snoozing (rule R10) and locking (rule R7). */
export function update(attempt: Attempt<'update'>): Decision {
  const { task, command, actor, stamp } = attempt;
  const refused =
    mustBeAllowed(attempt) ??
    mustBeOpen(task) ??
    (command.edits.locked === false ? null : mustBeUnlocked(task)) ??
    mustMatchVersion(task, command.version);
  if (refused) return refused;

  const differing = Object.entries(command.edits).filter(
    ([field, value]) => task[field as keyof TaskEdits] !== value,
  );
  if (!differing.length) return UNCHANGED;

  const changes: TaskEdits = Object.fromEntries(differing);
  const holderSnoozed =
    changes.followUpAt === undefined
      ? task.holderSnoozed
      : changes.followUpAt !== null && holds(task, actor);
  return change(task, { ...changes, holderSnoozed }, fact('updated', stamp, { changes }));
}
