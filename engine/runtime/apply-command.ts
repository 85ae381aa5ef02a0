import { findWait, type Waiting } from './core/activations';
import type { Command, Raised } from './core/commands';
import { receiveWithRaised } from './elements/call-activity';
import { stopProcess } from './elements/scope';
import { completeTask } from './elements/user-task';
import { Fault, unlessFault } from './core/fault';
import { correct, retry } from './incidents';
import { proceed } from './lifecycle';
import { raise } from './elements/raise';
import { schedule, type Run } from './core/run';
import type { Wait } from './core/state';
import { fireWait } from './core/triggers';
import { writeLocals } from './core/variables';
import { closeWait, forgetWait, openIncident } from './core/waits';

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
    if (command.cancellation) run.checkpoint.cancellation = command.cancellation;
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
      return correct(run, waiting, command.variables);
  }
}

function endWork(run: Run, { owner, wait }: Waiting): void {
  if (wait.kind === 'call') forgetWait(owner, wait);
  else closeWait(run, owner, wait);
}

function raiseFromWork(run: Run, waiting: Waiting, raised: Raised): void {
  if (raised.kind === 'error') endWork(run, waiting);
  unlessFault(
    () => {
      if (raised.ofCalled) receiveWithRaised(run, waiting.owner, raised.ofCalled);
      raise(run, waiting.owner, raised);
    },
    (fault) => openIncident(run, waiting.owner, fault, 'execute'),
  );
}
