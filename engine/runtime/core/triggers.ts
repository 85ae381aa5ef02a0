import type { JsonObject } from '../../base/json';
import type { FlowNode, Timer, Trigger } from '../../model/definition';
import { resolveMoment } from '../../base/time/resolve-moment';
import {
  nextSchedule,
  scheduleTimer,
  unlessEnded,
  type Schedule,
} from '../../base/time/schedule-timer';
import type { Waiting } from './activations';
import { catchAtBoundary } from '../elements/boundary-event';
import { leaveByEvent } from '../elements/event-gateway';
import { startEventSubProcess } from '../elements/event-sub-process';
import { Fault, unlessFault } from './fault';
import { proceed } from '../lifecycle';
import { nodeById, present, type Run } from './run';
import type { Activation } from './state';
import { keyAt, nameAt, quoted, valueAt } from './values';
import { addWait, closeWait, openIncident, openWait } from './waits';

export function triggersOf(node: FlowNode): Trigger[] {
  if ('triggers' in node) return node.triggers;
  return node.kind === 'receiveTask' ? [node.trigger] : [];
}

/** Makes `owner` wait for the triggers of an event: its own, or one that watches over it. */
export function armTriggers(run: Run, owner: Activation, elementId: string): void {
  triggersOf(nodeById(run, elementId)).forEach((_, at) => armTrigger(run, owner, elementId, at));
}

/** A trigger that can't be set is an incident of its own, so the activity can still be worked. */
export function armTrigger(run: Run, owner: Activation, elementId: string, at: number): void {
  unlessFault(
    () => openTriggerWait(run, owner, elementId, at),
    (fault) => openIncident(run, owner, fault, { trigger: at }, elementId),
  );
}

function openTriggerWait(run: Run, owner: Activation, elementId: string, at: number): void {
  const trigger = present(triggersOf(nodeById(run, elementId))[at], `trigger on ${elementId}`);
  const place = { elementId, trigger: at };
  switch (trigger.kind) {
    case 'defective':
      throw new Fault(trigger.problem);
    case 'timer':
      return openTimer(run, owner, place, firstSchedule(run, owner, trigger.timer));
    case 'condition':
      run.newConditions.push(
        addWait(run, owner, { kind: 'condition', ...place, holds: false }).key,
      );
      return;
    case 'message':
    case 'signal': {
      const { kind } = trigger;
      const name = nameAt(run, owner, trigger.name, `${kind} name`);
      const correlationKey =
        kind === 'message' ? keyAt(run, owner, trigger.correlationKey, 'correlation key') : null;
      openWait(run, owner, { kind: 'subscription', ...place }, { kind, name, correlationKey });
    }
    // Errors, escalations and compensation look for their catcher when they are thrown.
  }
}

/** Null for a timer that has ended before it first fires. */
export function firstSchedule(run: Run, at: Activation, timer: Timer): Schedule | null {
  const { kind, value, cronStyle, until } = timer;
  const { now, timeZone } = run.environment;
  const schedule = scheduleTimer(kind, valueAt(run, at, value), now, { timeZone, cronStyle });
  if (!schedule.ok)
    throw new Fault(`The timer ${quoted(value)} does not give a ${kind}.`, schedule.error);
  if (!until) return schedule.value;
  const end = resolveMoment(valueAt(run, at, until), now, timeZone);
  if (end.ok) return unlessEnded({ ...schedule.value, until: end.value });
  throw new Fault(`The timer's end ${quoted(until)} does not give a date.`, end.error);
}

function openTimer(
  run: Run,
  owner: Activation,
  { elementId, trigger }: { elementId: string; trigger: number },
  schedule: Schedule | null,
): void {
  if (!schedule) return;
  openWait(run, owner, { kind: 'timer', elementId, trigger, schedule }, { dueAt: schedule.dueAt });
}

/** A timer, message, signal or condition has come. */
export function fireWait(run: Run, { owner, wait }: Waiting, results: JsonObject): void {
  if (wait.kind === 'timer') {
    // Each round is a new wait, so a round that two nodes fire takes effect once.
    closeWait(run, owner, wait);
    const next = nextSchedule(wait.schedule, run.environment.now, run.environment.timeZone);
    openTimer(run, owner, wait, next);
  }
  catchEvent(run, owner, nodeById(run, wait.elementId), results);
}

/** Lets `event`, for which `owner` has been waiting, take its course. */
export function catchEvent(
  run: Run,
  owner: Activation,
  event: FlowNode,
  results: JsonObject,
): void {
  if (event.kind === 'boundaryEvent') return catchAtBoundary(run, owner, event, results);
  if (event.kind === 'startEvent') return startEventSubProcess(run, owner, event, results);
  if (event.id !== owner.elementId) return leaveByEvent(run, owner, event, results);
  owner.results = results;
  proceed(run, owner, 'finish');
}
