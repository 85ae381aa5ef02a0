import { uniq } from 'es-toolkit';
import { variablesReadBy } from '../../expressions/core/expression';
import {
  LISTENER_EVENTS,
  type Evaluated,
  type Listener,
  type ListenerEvent,
} from '../../model/definition';
import { act, setVariable } from './act';
import { unlessFault } from './fault';
import { jobRequest } from './job-request';
import { flowById, nodeOf, type Run } from './run';
import type { Activation, Phase } from './state';
import { slotSetBy, TASK, taskValue } from './task-record';
import { failSlot } from './task-request';
import { openWait } from './waits';

/** Each under the name that Camunda 7 and Flowable give it. */
const TASK_EVENTS: Partial<Record<ListenerEvent, string>> = {
  create: 'create',
  assign: 'assignment',
  reassign: 'assignment',
  complete: 'complete',
  completed: 'delete',
  delete: 'delete',
};

export const isOfTask = ({ event }: Listener): boolean => event in TASK_EVENTS;

export const rankOf = (event: ListenerEvent): number => LISTENER_EVENTS.indexOf(event);

export function listenersOf(run: Run, activation: Activation): Listener[] {
  const { takenBy } = activation;
  const holder = takenBy
    ? flowById(run, takenBy)
    : (nodeOf(run, activation) ?? run.definition.root);
  return holder.listeners ?? [];
}

/**
 * Runs the listeners of an event that have not run yet, and passes over those of earlier events.
 * False if `phase` must wait for one that is a job.
 */
export function hear(
  run: Run,
  activation: Activation,
  event: ListenerEvent,
  phase: Phase,
): boolean {
  for (const [at, listener] of listenersOf(run, activation).entries()) {
    if (rankOf(listener.event) > rankOf(event)) break;
    if (at < (activation.heard ?? 0)) continue;
    activation.heard = at;
    if (listener.event === event && (phase !== 'part' || listener.onCancel)) {
      if ('job' in listener) {
        const detail = {
          kind: 'job',
          elementId: activation.elementId,
          listener: { at, phase },
        } as const;
        openWait(run, activation, detail, jobRequest(run, activation, listener.job));
        return false;
      }
      evaluateListener(run, activation, event, listener.evaluated);
    }
    activation.heard = at + 1;
  }
  return true;
}

/** Lets the listeners of an event and all later ones run again. */
export function rewindTo(run: Run, activation: Activation, event: ListenerEvent): void {
  const earlier = listenersOf(run, activation).filter((one) => rankOf(one.event) < rankOf(event));
  activation.heard = earlier.length;
}

function evaluateListener(
  run: Run,
  at: Activation,
  event: ListenerEvent,
  evaluated: Evaluated,
): void {
  const { calls, resultVariable, expression } = evaluated;
  const eventName = variablesReadBy(expression).includes(TASK) && TASK_EVENTS[event];
  const work = (): void => {
    const value = act(run, at, evaluated, eventName ? taskValue(run, at, eventName) : {});
    if (resultVariable) setVariable(run, at, resultVariable, value);
  };
  const isSettingUp = event === 'create' || event === 'assign';
  const setsVariables = resultVariable || calls.some(({ name }) => name.includes('Variable'));

  const slots = uniq(calls.flatMap(({ name }) => slotSetBy(name) ?? []));
  const settings = isSettingUp && !setsVariables && slots.length > 0 && at.task?.settings;
  if (!settings) return work();
  // A failed assignment never keeps a task from being created (rule E4).
  unlessFault(work, (fault) => slots.forEach((slot) => failSlot(settings, slot, fault)));
}
