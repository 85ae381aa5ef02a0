import type { FlowNode } from '../model/definition';
import { recheck } from './watchers';
import { clear, parentOf, remove } from './core/activations';
import { cutItemsShort, dismiss, part } from './core/farewells';
import { Fault, unlessFault } from './core/fault';
import { chooseFlows, isJoin, takeFlows } from './core/flows';
import { hear } from './core/listeners';
import { bindInputs, bindOutputs } from './core/mappings';
import { nodeOf, schedule, type Run } from './core/run';
import type { Activation, Next, Phase } from './core/state';
import { armTriggers } from './core/triggers';
import { openIncident } from './core/waits';
import { receiveFromCalled } from './elements/call-activity';
import { rememberFinished, undoNext } from './elements/compensation';
import { execute } from './elements/execute';
import { finishItem, settleLoop } from './elements/loop';
import { spread } from './elements/multi-instance';
import { endProcess, settleScope, startScope } from './elements/scope';
import { submit } from './elements/user-task';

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
  if (!node) return performForProcess(run, activation, phase);
  const phases = {
    enter,
    begin,
    execute,
    submit,
    receive: receiveFromCalled,
    finish,
    release,
    leave,
    part,
    spread,
    recheck,
    dismiss,
  };
  return phases[phase](run, activation, node);
}

function performForProcess(run: Run, process: Activation, phase: Phase): Next {
  if (phase !== 'finish') return startScope(run, process, run.definition.root);
  return hear(run, process, 'end', phase) && hear(run, process, 'ended', phase)
    ? endProcess(run)
    : null;
}

function enter(run: Run, activation: Activation, node: FlowNode): Next {
  if (activation.children.length > 0) {
    activation.held = true;
    return null;
  }
  if (activation.takenBy) {
    hear(run, activation, 'take', 'enter');
    if (isJoin(node)) activation.arrivedBy = activation.takenBy;
    delete activation.takenBy;
    delete activation.heard;
  }
  run.passed.add(node.id);
  if (node.defect) throw new Fault(node.defect);
  if (activation.arrivedBy) {
    schedule(run, parentOf(run, activation), 'settle');
    return null;
  }
  if (activation.role !== 'loop') bindInputs(run, activation, node);
  return 'begin';
}

function begin(run: Run, activation: Activation, node: FlowNode): Next {
  if (node.listeners) activation.heard ??= 0;
  if (!hear(run, activation, activation.role === 'loop' ? 'beforeAll' : 'start', 'begin'))
    return null;
  if (activation.role !== 'item' && 'boundaryEvents' in node) {
    for (const id of node.boundaryEvents) armTriggers(run, activation, id);
  }
  return 'execute';
}

function finish(run: Run, activation: Activation, node: FlowNode): Next {
  const isLoop = activation.role === 'loop';
  const finishing = isLoop ? cutItemsShort(run, activation) : activation;
  if (finishing !== activation) return { activation: finishing, phase: 'finish' };
  // The work is done: no boundary event may undo it while a failed mapping waits for its retry.
  clear(run, activation);
  hear(run, activation, isLoop ? 'afterAll' : 'end', 'finish');
  if (!isLoop) bindOutputs(run, activation, node);
  rememberFinished(run, activation, node);
  return 'release';
}

function release(run: Run, activation: Activation): Next {
  return activation.role === 'loop' || hear(run, activation, 'ended', 'release') ? 'leave' : null;
}

function leave(run: Run, activation: Activation, node: FlowNode): Next {
  if (activation.role === 'item') return finishItem(run, activation);
  const flows = chooseFlows(run, activation, node);
  // An exclusive gateway comes here with no `finish`, as it chooses before it ends.
  hear(run, activation, 'end', 'leave');
  takeFlows(run, activation, flows);
  return null;
}

/** Looks at an activation after something inside it has moved. */
function settle(run: Run, activation: Activation): Next {
  if (activation.held && activation.children.length === 0) {
    delete activation.held;
    return 'enter';
  }
  if (!activation.running) return null;
  if (activation.role === 'loop') return settleLoop(run, activation);
  if (activation.role === 'farewell') {
    if (activation.children.length > 0) return null;
    delete activation.running;
    return 'dismiss';
  }
  if (!settleScope(run, activation) || undoNext(run, activation)) return null;
  delete activation.running;
  if (activation.role !== 'undo') return 'finish';
  remove(run, activation);
  return null;
}
