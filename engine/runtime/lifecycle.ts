import type { FlowNode } from '../model/definition';
import { clear, parentOf, remove } from './core/activations';
import { Fault, unlessFault } from './core/fault';
import { chooseFlows, takeFlows } from './core/flows';
import { bindInputs, bindOutputs } from './core/mappings';
import { nodeOf, schedule, type Run } from './core/run';
import type { Activation, Next, Phase } from './core/state';
import { armTriggers } from './core/triggers';
import { openIncident } from './core/waits';
import { receiveFromCalled } from './elements/call-activity';
import { rememberFinished, undoNext } from './elements/compensation';
import { execute } from './elements/execute';
import { finishItem, settleLoop } from './elements/loop';
import { endProcess, settleScope, startScope } from './elements/scope';

/** Follows one continuation after another, until an activation waits, ends or fails. */
export function proceed(run: Run, activation: Activation, first: Next): void {
  let [current, next] = [activation, first];
  while (next) {
    const move = typeof next === 'string' ? { activation: current, phase: next } : next;
    current = move.activation;
    next = unlessFault(
      () => perform(run, move.activation, move.phase),
      (fault) => {
        openIncident(run, move.activation, fault, move.phase);
        return null;
      },
    );
  }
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
