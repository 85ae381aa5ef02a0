import { partition } from 'es-toolkit';
import { ownValue } from '../../base/json';
import { triggersOf, type FlowNode } from '../../model/definition';
import { addChild, addToken, parentOf } from '../core/activations';
import { keepFinishedItem, takeFinished } from '../core/finished';
import { nodeOf, schedule, type Run } from '../core/run';
import type { Activation, Finished, Next } from '../core/state';
import { readLocals, writeLocals } from '../core/variables';
import {
  eventSubProcessStarts,
  isEventSubProcess,
  startEventSubProcess,
} from './event-sub-process';

const handlerOf = (node: FlowNode): string | null =>
  'compensationHandler' in node ? node.compensationHandler : null;

/** The start of the event sub-process with which a sub-process compensates itself. */
function compensationStartIn(run: Run, node: FlowNode): FlowNode | undefined {
  const starts = node.kind === 'subProcess' ? eventSubProcessStarts(run, node.scope) : [];
  return starts.find((start) => triggersOf(start).some(({ kind }) => kind === 'compensation'));
}

/** Notes an activity that has finished, if there is a way to undo it. */
export function rememberFinished(run: Run, activation: Activation, node: FlowNode): void {
  if (activation.interrupted || isEventSubProcess(node)) return;
  const inside = activation.done ?? [];
  let finished: Finished[] = [];
  if (handlerOf(node)) {
    // The handler of a repeated activity runs once for all its items (BPMN 2.0, 13.5.5).
    if (activation.role !== 'item') finished = [{ elementId: node.id, variables: {}, inside: [] }];
  } else if (activation.role === 'loop') {
    finished = inside;
  } else if (inside.length > 0 || compensationStartIn(run, node)) {
    finished = [{ elementId: node.id, variables: readLocals(run, activation), inside }];
  }
  const scope = parentOf(run, activation);
  if (activation.role === 'item') finished.forEach((one) => keepFinishedItem(run, scope, one));
  else if (finished.length > 0) scope.done = [...(scope.done ?? []), ...finished];
}

/** Undoes one activity or all of its scope, newest first. The thrower waits for the handlers. */
export function compensate(run: Run, thrower: Activation, activity: string | null): Next {
  const own = parentOf(run, thrower);
  const scopes = isEventSubProcess(nodeOf(run, own)) ? [parentOf(run, own), own] : [own];
  const isChosen = ({ elementId }: Finished): boolean => !activity || activity === elementId;
  thrower.undoing = scopes.flatMap((scope) => {
    const [chosen, rest] = partition(scope.done ?? [], isChosen);
    scope.done = rest;
    return chosen;
  });
  thrower.running = true;
  return 'settle';
}

/** Starts the next handler; false if none is left. */
export function undoNext(run: Run, compensating: Activation): boolean {
  const { undoing = [] } = compensating;
  for (let newest; (newest = undoing.at(-1)); undoing.pop()) {
    const node = ownValue(run.definition.nodes, newest.elementId);
    const handler = node && handlerOf(node);
    // It finished in another version, and this one has no way to undo it.
    if (!node || (!handler && node.kind !== 'subProcess')) continue;
    const finished = takeFinished(run, undoing) ?? newest;
    if (handler) addToken(run, compensating, handler);
    else undoSubProcess(run, addChild(run, compensating, node.id), node, finished);
    return true;
  }
  return false;
}

/** Brings back the sub-process with the variables that it had when it finished. */
function undoSubProcess(run: Run, scope: Activation, node: FlowNode, finished: Finished): void {
  scope.role = 'undo';
  scope.running = true;
  writeLocals(run, scope, finished.variables);
  const start = compensationStartIn(run, node);
  if (start) {
    scope.done = finished.inside;
    startEventSubProcess(run, scope, { ...start, interrupting: false }, {});
  } else {
    scope.undoing = finished.inside;
    schedule(run, scope, 'settle');
  }
}
