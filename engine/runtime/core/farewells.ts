import { uniq } from 'es-toolkit';
import type { JsonObject } from '../../base/json';
import { variablesReadBy } from '../../expressions/core/expression';
import type { FlowNode, Listener, ListenerEvent } from '../../model/definition';
import { addChild, itemsOf, lineage, parentOf, remove } from './activations';
import { hear, isOfTask, listenersOf } from './listeners';
import { nodeById, schedule, type Run, isInside } from './run';
import type { Activation, Next } from './state';
import { recordOf } from './task-record';
import { hasLocal, namesInScope, readVariables, writeLocals } from './variables';

// An activation that is cut short ends at once. Its last listeners may fail or be jobs, so they run
// in a farewell: an activation of their own, inside one that goes on.

/** Removes an activation that has not run its course. `heir` waits for its farewells. */
export function cutShort(run: Run, activation: Activation, heir = parentOf(run, activation)): void {
  leaveFarewells(run, activation, heir);
  remove(run, activation);
}

const hasLastWords = ({ listeners }: FlowNode): boolean =>
  !!listeners?.some(({ onCancel }) => onCancel);

/** Those for all that runs inside an activation. Items are loaded only if a listener may need them. */
export function leaveFarewellsInside(run: Run, outer: Activation, heir: Activation): void {
  const { started = 0, completed = 0 } = outer.items ?? {};
  const isOfItems = (node: FlowNode): boolean =>
    node.id === outer.elementId || isInside(run, node, outer.elementId);
  const needsItems =
    started > completed &&
    Object.values(run.definition.nodes).some((node) => hasLastWords(node) && isOfItems(node));
  for (const inner of needsItems ? itemsOf(run, outer) : [...outer.children])
    leaveFarewells(run, inner, heir);
}

export function leaveFarewells(run: Run, ending: Activation, heir: Activation): void {
  leaveFarewellsInside(run, ending, heir);
  const node = nodeById(run, ending.elementId);
  if (!hasLastWords(node) || ending.role === 'undo') return;
  const hasBegun = ending.heard !== undefined || ending.waits.length > 0 || ending.running;
  if (!hasBegun || ending.takenBy) return;

  const events: ListenerEvent[] =
    ending.events ?? (ending.role === 'loop' ? ['afterAll'] : ['delete', 'end']);
  const hasTask =
    node.kind === 'userTask' && (ending.task || ending.waits.some(({ kind }) => kind === 'task'));
  const due = listenersOf(run, ending)
    .slice(ending.heard)
    .filter((one) => one.onCancel && events.includes(one.event) && (hasTask || !isOfTask(one)));
  if (due.length === 0) return;

  const farewell = addChild(run, heir, node.id);
  farewell.role = 'farewell';
  farewell.events = uniq(due.map(({ event }) => event));
  farewell.heard = ending.heard ?? 0;
  if (hasTask) farewell.task = recordOf(run, ending, node);
  writeLocals(run, farewell, endingVariables(run, ending, heir, due));
  schedule(run, farewell, 'part');
}

/** The variables that end with the activation, as far as the listeners read or set them. */
function endingVariables(
  run: Run,
  ending: Activation,
  heir: Activation,
  due: Listener[],
): JsonObject {
  const surviving = lineage(run, heir);
  const scopes = lineage(run, ending).filter((scope) => !surviving.includes(scope));
  const used = due.flatMap((listener) =>
    'job' in listener
      ? namesInScope(run, ending)
      : [
          ...variablesReadBy(listener.evaluated.expression),
          ...listener.evaluated.calls.flatMap(({ first }) => first ?? []),
        ],
  );
  return readVariables(
    run,
    ending,
    used.filter((name) => scopes.some((scope) => hasLocal(scope, name))),
  );
}

export function part(run: Run, farewell: Activation): Next {
  if (farewell.events?.every((event) => hear(run, farewell, event, 'part'))) remove(run, farewell);
  return null;
}
