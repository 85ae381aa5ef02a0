import { partition, union } from 'es-toolkit';
import type { JsonObject } from '../json';
import { findWait, type Waiting } from './activations';
import type { Command, Raised } from './commands';
import { stopProcess } from './elements/scope';
import { completeTask } from './elements/user-task';
import { Fault, unlessFault } from './fault';
import { proceed } from './lifecycle';
import { bindInputs } from './mappings';
import { raise } from './raise';
import { nodeOf, schedule, type Run } from './run';
import type { Activation, Wait } from './state';
import { armTrigger, fireWait } from './triggers';
import { hasLocal, homeOf, writeLocals, writeVariables } from './variables';
import { closeWait, forgetWait, openIncident } from './waits';

type Addressed = Exclude<Command, { type: 'start' | 'cancel' }>;

const ADDRESSEES: Record<Addressed['type'], Wait['kind'][]> = {
  completeTask: ['task'],
  complete: ['job', 'call'],
  fail: ['job', 'call'],
  raise: ['job', 'call'],
  trigger: ['timer', 'subscription'],
  retry: ['incident'],
  setVariables: ['incident'],
};

/** False if what the command is meant for is gone. */
export function applyCommand(run: Run, command: Command): boolean {
  const { process, status } = run.checkpoint;
  if (status !== 'active') return false;
  if (command.type === 'start') {
    process.results = command.variables;
    if (command.startEvent) process.startEvent = command.startEvent;
    schedule(run, process, 'execute');
  } else if (command.type === 'cancel') {
    stopProcess(run, 'cancelled');
  } else if (command.key !== null) {
    const waiting = findWait(run, command.key);
    if (!waiting || !ADDRESSEES[command.type].includes(waiting.wait.kind)) return false;
    applyToWait(run, waiting, command);
  } else if (command.type === 'setVariables') {
    writeLocals(run, process, command.variables);
  }
  return true;
}

function applyToWait(run: Run, waiting: Waiting, command: Addressed): void {
  const { owner, wait } = waiting;
  switch (command.type) {
    case 'completeTask':
      return completeTask(run, waiting, command.performer, command.outputs);
    case 'complete':
      endWork(run, waiting);
      owner.results = command.variables;
      return proceed(run, owner, wait.kind === 'call' ? 'receive' : 'finish');
    case 'fail':
      endWork(run, waiting);
      return openIncident(run, owner, new Fault(command.message, command.detail), 'execute');
    case 'raise':
      return raiseFromWork(run, waiting, command.raised);
    case 'trigger':
      return fireWait(run, waiting, command.variables);
    case 'retry':
      return retry(run, waiting);
    case 'setVariables':
      return correct(run, owner, command.variables);
  }
}

function endWork(run: Run, { owner, wait }: Waiting): void {
  if (wait.kind === 'call') forgetWait(owner, wait);
  else closeWait(run, owner, wait);
}

function raiseFromWork(run: Run, waiting: Waiting, raised: Raised): void {
  if (raised.kind === 'error') endWork(run, waiting);
  unlessFault(
    () => raise(run, waiting.owner, raised),
    (fault) => openIncident(run, waiting.owner, fault, 'execute'),
  );
}

function retry(run: Run, { owner, wait }: Waiting): void {
  if (wait.kind !== 'incident') return;
  closeWait(run, owner, wait);
  const phase = wait.retry;
  if (typeof phase === 'object') return armTrigger(run, owner, wait.elementId, phase.trigger);
  unlessFault(
    () => {
      if (phase === 'execute') remapInputs(run, owner);
      schedule(run, owner, phase);
    },
    (fault) => openIncident(run, owner, fault, phase),
  );
}

/** The corrected variables may reach the element only through its input mappings. */
function remapInputs(run: Run, activation: Activation): void {
  const node = nodeOf(run, activation);
  if (node && activation.role !== 'loop') bindInputs(run, activation, node);
}

/** Sets each variable where the failed element will read it: among its results, else in scope. */
function correct(run: Run, at: Activation, variables: JsonObject): void {
  const isResult = (name: string): boolean =>
    at.results !== undefined && Object.hasOwn(at.results, name);
  const entries = Object.entries(variables);
  const [results, others] = partition(entries, ([name]) => isResult(name));
  if (at.results) at.results = { ...at.results, ...Object.fromEntries(results) };
  const locals = others.map(([name]) => name).filter((name) => hasLocal(at, name));
  at.corrected = union(at.corrected ?? [], locals);
  writeVariables(run, Object.fromEntries(others), (name) => homeOf(run, at, name));
}
