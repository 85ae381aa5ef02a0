import { SYSTEM_ID } from '../../base/actor';
import { change, UNCHANGED, type Decision } from '../decision';
import { fact } from '../fact';
import { MAX_PRIORITY, type Task } from '../task';

const PRIORITY_RISE = 25;

/** Once, when its time has come, a task that is still open rises and is shown to `escalateTo`. */
export function escalate(task: Task, now: string): Decision {
  const isDue = task.escalateAt !== null && task.escalateAt <= now && !task.suspended;
  if (!isDue || task.status !== 'open' || task.escalatedAt !== null) return UNCHANGED;

  const priority = Math.min(task.priority + PRIORITY_RISE, MAX_PRIORITY);
  const detail = { to: task.escalateTo, changes: { priority }, cause: 'deadline' };
  return change(
    task,
    { priority, escalatedAt: now },
    fact('escalated', { actor: SYSTEM_ID, at: now }, detail),
  );
}
