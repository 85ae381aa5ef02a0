import { SYSTEM_ID } from '../../base/actor';
import { addWorkingTime, type WorkingCalendar } from '../../base/time/working-calendar';
import { change, UNCHANGED, type Decision } from '../decision';
import { fact } from '../fact';
import { heldBy } from '../holding';
import type { Task } from '../task';

export interface Idleness {
  touchedAt: string;
  returnAfterMinutes: number;
}

/** Gives a held task back to its queue once the queue's limit has passed, in working time. */
export function returnUntouched(
  task: Task,
  { touchedAt, returnAfterMinutes }: Idleness,
  calendar: WorkingCalendar | null,
  now: string,
): Decision {
  const limit = addWorkingTime(touchedAt, `PT${returnAfterMinutes}M`, calendar);
  if (!limit.ok || limit.value > now) return UNCHANGED;

  const stamp = { actor: SYSTEM_ID, at: now };
  return change(
    task,
    heldBy(task, null, stamp),
    fact('released', stamp, { from: task.holder, cause: 'untouched' }),
  );
}
