import { ownValue, type JsonObject } from '../../base/json';
import type { FlowNode, Scope } from '../../model/definition';
import { addToken } from '../core/activations';
import { cutShort } from '../core/farewells';
import { runBeside } from '../core/place';
import { nodeById, present, type Run } from '../core/run';
import type { Activation } from '../core/state';
import { closeWaits } from '../core/waits';

export const isEventSubProcess = (node: FlowNode | null): boolean =>
  node?.kind === 'subProcess' && node.triggeredByEvent;

export function eventSubProcessStarts(run: Run, scope: Scope): FlowNode[] {
  return scope.eventSubProcesses.flatMap((id) => {
    const node = nodeById(run, id);
    return node.kind === 'subProcess' ? node.scope.startEvents.map((at) => nodeById(run, at)) : [];
  });
}

export function startEventSubProcess(
  run: Run,
  scope: Activation,
  start: FlowNode & { interrupting: boolean },
  results: JsonObject,
): void {
  const others = [...scope.children];
  const handler = addToken(run, scope, present(start.parent, `sub-process around ${start.id}`));
  if (start.interrupting) {
    for (const other of others) cutShort(run, other, handler);
    closeWaits(run, scope, (wait) => isWatchingStart(run, wait.elementId));
    scope.interrupted = true;
  } else {
    runBeside(handler, others);
  }
  handler.startEvent = start.id;
  handler.results = results;
}

/** The scope's other waits are for its boundary events, which stay. */
const isWatchingStart = (run: Run, elementId: string): boolean =>
  ownValue(run.definition.nodes, elementId)?.kind === 'startEvent';
