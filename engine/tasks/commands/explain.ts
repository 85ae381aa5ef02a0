import type { Actor } from '../../base/actor';
import { isInAudience } from '../audience';
import { decide } from './decide';
import { judge } from '../eligibility';
import { describeVerdict } from './describe-verdict';
import type { Names } from '../command';
import { holds } from '../permissions';
import type { Task } from '../task';

export interface Explanation {
  /** Whether they hold it and may complete it, or could claim it now. */
  can: boolean;
  sentence: string;
}

function describeRouting(task: Task, person: Actor, names: Names): string {
  const is = isInAudience(task, person) ? 'are' : 'are not';
  if (task.queue !== null)
    return `it is in the queue ${names.queues?.get(task.queue) ?? task.queue}, which they ${is} a member of`;
  if (task.role !== null)
    return `it is offered to the role ${names.groups?.get(task.role) ?? task.role}, which they ${is} in`;
  return 'it has not been offered to anybody';
}

function obstacle(task: Task, person: Actor, now: string, names: Names): string | null {
  if (!person.active) return 'their account is deactivated';
  const decision = decide(task, { type: 'claim' }, person, now);
  if (decision.kind !== 'refused') return null;

  const verdict = judge(task, person);
  switch (decision.code) {
    case 'service_cannot_hold':
      return 'a service never holds a task';
    case 'task_closed':
      return `it has been ${task.status}`;
    case 'task_locked':
      return task.suspended ? 'its case is suspended' : 'a manager has locked it';
    case 'already_held':
      return `they are eligible, but ${names.users?.get(task.holder ?? '') ?? task.holder} holds it`;
    default:
      return verdict.eligible
        ? describeRouting(task, person, names)
        : describeVerdict(task, verdict, names);
  }
}

/** Why a person can or cannot do a task, from the same function that decides their claim. */
export function explain(task: Task, person: Actor, now: string, names: Names = {}): Explanation {
  const inTheWay = obstacle(task, person, now, names);
  if (inTheWay) return { can: false, sentence: `${person.name} cannot do this task: ${inTheWay}.` };

  const grounds = [describeVerdict(task, judge(task, person), names)];
  if (holds(task, person)) grounds.unshift('they hold it');
  else if (task.queue !== null || task.role !== null)
    grounds.push(describeRouting(task, person, names));
  return { can: true, sentence: `${person.name} can do this task: ${grounds.join(', and ')}.` };
}
