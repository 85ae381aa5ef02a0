import type { Actor } from '../../base/actor';
import type { Command } from '../command';
import { createProcessTask, createStandalone, type Birth } from '../create';
import { decide } from '../commands/decide';
import type { Change, Decision } from '../decision';
import { UNRESTRICTED } from '../eligibility';
import type { Eligibility, Task } from '../task';
import type { TaskRequest } from '../task-request';

export const THEN = '2030-03-01T08:00:00.000Z';
export const NOW = '2030-03-01T09:00:00.000Z';

export function actor(id: string, fields: Partial<Actor> = {}): Actor {
  return {
    id,
    name: id,
    kind: 'person',
    access: 'worker',
    active: true,
    groups: [],
    queues: [],
    ...fields,
  };
}

export const ann = actor('ann', { groups: ['finance'] });
export const bob = actor('bob', { groups: ['finance'] });
export const eve = actor('eve');
export const max = actor('max', { access: 'manager' });
export const robot = actor('robot', { kind: 'service', access: 'admin' });

export function bornInProcess(
  slots: Partial<Eligibility>,
  request: Partial<TaskRequest> = {},
  services: string[] = [],
) {
  const unset = {
    description: null,
    filledName: null,
    summary: null,
    dueAt: null,
    followUpAt: null,
    queue: null,
    escalateAfter: null,
    escalateTo: null,
  };
  const named = {
    waitKey: '1',
    elementId: 'review',
    name: 'Review',
    priority: 50,
    searchText: '',
    failures: [],
  };
  const origin = {
    processId: 'expense',
    processName: 'Expense',
    instanceId: '1',
    rootInstanceId: '1',
    callingProcesses: [],
    businessKey: null,
  };
  const eligibility = { ...UNRESTRICTED, ...slots };
  return createProcessTask(
    { ...unset, ...named, eligibility, ...request },
    origin,
    { services, calendar: null },
    THEN,
  );
}

export const heldBy = (holder: string) => ({ holder, assignedBy: holder, assignedAt: THEN });

/** A process task, offered to finance unless the slots say otherwise. */
export function processTask(
  fields: Partial<Task> = {},
  slots: Partial<Eligibility> = { candidateGroups: ['finance'] },
): Task {
  return { ...bornInProcess(slots).task, id: '7', version: 1, ...fields };
}

export function standaloneTask(fields: Partial<Task> = {}): Task {
  const birth = createStandalone(
    { name: 'Call back' },
    { holder: null, queueExists: false },
    { actor: 'cy', at: THEN },
  );
  return { ...(birth as Birth).task, id: '7', version: 1, ...fields };
}

export const when = (task: Task, who: Actor, command: Command) => decide(task, command, who, NOW);

/** The refusal's code, or `changed` or `unchanged`. */
export const outcome = (decision: Decision) =>
  decision.kind === 'refused' ? decision.code : decision.kind;

export function changed(decision: Decision): Change {
  if (decision.kind !== 'changed') throw new Error(`Expected a change, got ${outcome(decision)}`);
  return decision;
}

export function reassignTo(nominee: Actor | null, reason?: string): Command {
  return {
    type: 'reassign',
    userId: nominee?.id ?? null,
    nominee,
    override: reason ? { reason } : undefined,
  };
}
