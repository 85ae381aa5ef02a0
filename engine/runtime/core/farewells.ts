import { uniq } from 'es-toolkit';
import type { JsonObject } from '../../base/json';
import { variablesReadBy } from '../../expressions/core/expression';
import type { FlowNode, Listener, ListenerEvent } from '../../model/definition';
import {
  addChild,
  detach,
  dropRemains,
  firstOpenItem,
  hasManyItems,
  itemAt,
  itemsOf,
  lineage,
  parentOf,
  remove,
} from './activations';
import { itemPrefix } from './keys';
import { PAGE_SIZE } from './limits';
import { hear, isOfTask, listenersOf } from './listeners';
import { comeAfter } from './place';
import { nodeById, putOffAgenda, schedule, type Run, isInside } from './run';
import type { Activation, Next } from './state';
import { recordOf } from './task-record';
import { hasLocal, namesInScope, readLocals, readVariables, writeLocals } from './variables';
import { closeWaits } from './waits';

// An activation that is cut short ends at once. Its last listeners may fail or be jobs, so they run
// in a farewell: an activation of their own, inside one that goes on.

/** Removes an activation that has not run its course. `heir` waits for its farewells. */
export function cutShort(run: Run, activation: Activation, heir = parentOf(run, activation)): void {
  if (isTooLarge(run, activation)) return leaveRemains(run, activation, heir);
  leaveFarewells(run, activation, heir);
  remove(run, activation);
}

/** Cuts short the items that a loop no longer needs, and gives the activation that finishes it. */
export function cutItemsShort(run: Run, loop: Activation): Activation {
  const scope = parentOf(run, loop);
  if (!isTooLarge(run, loop)) {
    leaveFarewellsInside(run, loop, scope);
    return loop;
  }
  // The items' keys lie under the loop's, so it stays with them, and another takes its place.
  const successor = comeAfter(addChild(run, scope, loop.elementId), [loop]);
  writeLocals(run, successor, readLocals(run, loop));
  const { heard, done, carried } = loop;
  Object.assign(successor, { heard, done, carried });
  delete loop.done;
  loop.events = [];
  leaveRemains(run, loop, scope);
  return successor;
}

const hasLastWords = ({ listeners }: FlowNode): boolean =>
  !!listeners?.some(({ onCancel }) => onCancel);

/** Items are loaded only if a listener may need them. */
function needsItems(run: Run, { items, elementId }: Activation): boolean {
  const isOfItems = (node: FlowNode): boolean =>
    node.id === elementId || isInside(run, node, elementId);
  return (
    !!items &&
    items.started > items.completed &&
    Object.values(run.definition.nodes).some((node) => hasLastWords(node) && isOfItems(node))
  );
}

const isTooLarge = (run: Run, ending: Activation): boolean =>
  !!ending.remains ||
  (needsItems(run, ending) && hasManyItems(run, ending)) ||
  ending.children.some((child) => isTooLarge(run, child));

/** Closes all its waits at once, and keeps the rest in a farewell that will `dismiss` it. */
function leaveRemains(run: Run, ending: Activation, heir: Activation): void {
  const silence = (activation: Activation): void => {
    const { key, waits, items, children } = activation;
    closeWaits(run, activation);
    // They tell how far it had come.
    activation.waits = waits;
    if (items && !run.fresh.has(key)) run.effects.closedPrefixes.push(itemPrefix(key));
    children.forEach(silence);
  };
  silence(ending);
  ending.ended = true;
  const farewell = addChild(run, heir, ending.elementId);
  Object.assign(farewell, { role: 'farewell', events: [], remains: ending });
  schedule(run, farewell, 'part');
  detach(run, ending);
}

/** Leaves the farewells of a page of its remains. Those of the page before must have ended. */
export function dismiss(run: Run, farewell: Activation): Next {
  if (farewell.children.length > 0) {
    farewell.running = true;
  } else if (farewell.remains) {
    putOffAgenda(run);
    for (let count = 0; count < PAGE_SIZE && farewell.remains; count++) {
      if (dismissNext(run, farewell.remains, farewell)) dropRemains(run, farewell);
    }
    schedule(run, farewell, 'dismiss');
  } else {
    remove(run, farewell);
  }
  return null;
}

/** Dismisses one activation, innermost first, and says whether that was `outer` itself. */
function dismissNext(run: Run, outer: Activation, heir: Activation): boolean {
  const { items, children, remains } = outer;
  const next =
    items && needsItems(run, outer) ? (items.dismissed ?? firstOpenItem(run, outer)) : Infinity;
  if (items && next < items.started) {
    const item = itemAt(run, outer, next);
    if (!item || dismissNext(run, item, heir)) items.dismissed = next + 1;
  } else if (children[0]) {
    if (dismissNext(run, children[0], heir)) children.shift();
  } else if (remains) {
    if (dismissNext(run, remains, heir)) dropRemains(run, outer);
  } else {
    leaveOwnFarewell(run, outer, heir);
    run.live.delete(outer.key);
    return true;
  }
  return false;
}

function leaveFarewellsInside(run: Run, outer: Activation, heir: Activation): void {
  for (const inner of needsItems(run, outer) ? itemsOf(run, outer) : [...outer.children])
    leaveFarewells(run, inner, heir);
}

export function leaveFarewells(run: Run, ending: Activation, heir: Activation): void {
  leaveFarewellsInside(run, ending, heir);
  leaveOwnFarewell(run, ending, heir);
}

function leaveOwnFarewell(run: Run, ending: Activation, heir: Activation): void {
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
  if (farewell.remains) return 'dismiss';
  if (farewell.events?.every((event) => hear(run, farewell, event, 'part'))) remove(run, farewell);
  return null;
}
