import type { FlowNode } from '../model/definition';
import { clear, parentOf, remove } from './core/activations';
import { receiveFromCalled, startCall } from './elements/call-activity';
import { rememberFinished, undoNext } from './elements/compensation';
import { awaitFirstEvent } from './elements/event-gateway';
import { askForChoice } from './elements/exclusive-gateway';
import { openJob } from './elements/job';
import { finishItem, settleLoop, startLoop } from './elements/loop';
import { decide } from './elements/rule-task';
import { endProcess, settleScope, startScope } from './elements/scope';
import { runScript } from './elements/script-task';
import { throwEvent } from './elements/throw-event';
import { openUserTask } from './elements/user-task';
import { Fault, unlessFault } from './core/fault';
import { chooseFlows, takeFlows } from './core/flows';
import { bindInputs, bindOutputs } from './core/mappings';
import { nodeOf, schedule, type Run } from './core/run';
import type { Activation, Phase } from './core/state';
import { armTriggers, triggersOf } from './core/triggers';
import { holdsAt } from './core/values';
import { openIncident } from './core/waits';

/** The phase to go on with at once; null when the activation waits, or has ended. */
export type Next = Phase | null;

/** Takes an activation through its phases until it waits, ends or fails. */
export function proceed(run: Run, activation: Activation, phase: Phase): void {
  const next = unlessFault(
    () => perform(run, activation, phase),
    (fault) => {
      openIncident(run, activation, fault, phase);
      return null;
    },
  );
  if (next) proceed(run, activation, next);
}

function perform(run: Run, activation: Activation, phase: Phase): Next {
  if (phase === 'settle') return settle(run, activation);
  const node = nodeOf(run, activation);
  if (!node) {
    return phase === 'finish' ? endProcess(run) : startScope(run, activation, run.definition.root);
  }
  const phases = { enter, execute, receive: receiveFromCalled, finish, leave };
  return phases[phase](run, activation, node);
}

function enter(run: Run, activation: Activation, node: FlowNode): Next {
  run.passed.add(node.id);
  if (node.defect) throw new Fault(node.defect);
  if (activation.arrivedBy) {
    schedule(run, parentOf(run, activation), 'settle');
    return null;
  }
  if (activation.role !== 'loop') bindInputs(run, activation, node);
  if (activation.role !== 'item' && 'boundaryEvents' in node) {
    for (const id of node.boundaryEvents) armTriggers(run, activation, id);
  }
  return 'execute';
}

function execute(run: Run, activation: Activation, node: FlowNode): Next {
  if (activation.role === 'loop') return startLoop(run, activation);
  if ('skipIf' in node && node.skipIf?.every((test) => holdsAt(run, activation, test)))
    return 'finish';
  switch (node.kind) {
    case 'userTask':
      return openUserTask(run, activation, node);
    case 'job':
      return openJob(run, activation, node.job);
    case 'scriptTask':
      return runScript(run, activation, node);
    case 'ruleTask':
      return decide(run, activation, node);
    case 'callActivity':
      return startCall(run, activation, node);
    case 'subProcess':
      return startScope(run, activation, node.scope);
    case 'throwEvent':
    case 'endEvent':
      return throwEvent(run, activation, node);
    case 'eventGateway':
      return awaitFirstEvent(run, activation, node);
    case 'exclusiveGateway':
      return node.pickedByPerson ? askForChoice(run, activation, node) : 'leave';
    case 'catchEvent':
    case 'receiveTask':
      armTriggers(run, activation, node.id);
      return triggersOf(node).length > 0 ? null : 'finish';
    default:
      return 'finish';
  }
}

function finish(run: Run, activation: Activation, node: FlowNode): Next {
  // The work is done: no boundary event may undo it while a failed mapping waits for its retry.
  clear(run, activation);
  if (activation.role !== 'loop') bindOutputs(run, activation, node);
  rememberFinished(run, activation, node);
  return 'leave';
}

function leave(run: Run, activation: Activation, node: FlowNode): Next {
  if (activation.role === 'item') return finishItem(run, activation);
  takeFlows(run, activation, chooseFlows(run, parentOf(run, activation), node));
  return null;
}

/** Looks at an activation after something inside it has moved. */
function settle(run: Run, activation: Activation): Next {
  if (!activation.running) return null;
  if (activation.role === 'loop') return settleLoop(run, activation);
  if (!settleScope(run, activation) || undoNext(run, activation)) return null;
  delete activation.running;
  if (activation.role !== 'undo') return 'finish';
  remove(run, activation);
  return null;
}
