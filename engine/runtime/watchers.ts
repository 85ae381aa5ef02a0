// Which conditional events a change of variables concerns.
import { union } from 'es-toolkit';
import { variablesReadBy } from '../expressions/core/expression';
import { triggersOf, type Definition, type FlowNode } from '../model/definition';
import {
  firstOpenItem,
  hasManyItems,
  isAlive,
  itemAt,
  itemsOf,
  subProcessesAround,
} from './core/activations';
import { PAGE_SIZE } from './core/limits';
import { putOffAgenda, schedule, type Run } from './core/run';
import type { Activation, ItemCounts, Next } from './core/state';

/** The changes that test one of a node's conditions, spelt as in `run.changes`. */
const watchedBy = (node: FlowNode): string[] =>
  triggersOf(node).flatMap((trigger) => {
    if (trigger.kind !== 'condition') return [];
    const { watches = variablesReadBy(trigger.condition), events = ['create', 'update'] } = trigger;
    return events.flatMap((event) => watches.map((name) => `${event} ${name}`));
  });

const conditionalEvents = new WeakMap<Definition, FlowNode[]>();

function conditionalEventsIn(definition: Definition): FlowNode[] {
  const events =
    conditionalEvents.get(definition) ??
    Object.values(definition.nodes).filter((node) => watchedBy(node).length > 0);
  conditionalEvents.set(definition, events);
  return events;
}

/**
 * The keys of the conditional waits within a scope that watch one of these changes. Those in a
 * large loop are left to `recheck`.
 */
export function watchersOf(run: Run, scope: Activation, changes: string[]): string[] {
  const events = conditionalEventsIn(run.definition).filter((event) =>
    watchedBy(event).some((change) => changes.includes(change)),
  );
  if (events.length === 0 || !isAlive(run, scope.key)) return [];

  const inside = (activation: Activation): Activation[] => {
    const { items, children, elementId } = activation;
    // Items are loaded only where one of them could be watching.
    if (!items || !events.some(({ id }) => subProcessesAround(run, id).includes(elementId)))
      return children;
    if (!hasManyItems(run, activation)) return itemsOf(run, activation);
    if (items.recheck) items.recheck.later = union(items.recheck.later, changes);
    else beginRound(run, activation, items, changes);
    return [];
  };
  const collect = (activation: Activation): string[] => {
    const own = activation.waits.filter((wait) => events.some(({ id }) => id === wait.elementId));
    return [...own.map(({ key }) => key), ...inside(activation).flatMap(collect)];
  };
  return collect(scope);
}

/** The token that changed the data goes on only when every item has looked. */
function beginRound(run: Run, loop: Activation, items: ItemCounts, changes: string[]): void {
  items.recheck = { next: firstOpenItem(run, loop), changes, later: [] };
  putOffAgenda(run);
  schedule(run, loop, 'recheck');
}

/** Has the conditional events in the next page of a loop's items look at what has changed. */
export function recheck(run: Run, loop: Activation): Next {
  const { items } = loop;
  if (!items?.recheck) return null;
  const { next, changes, later } = items.recheck;
  const end = Math.min(next + PAGE_SIZE, items.started);
  items.recheck.next = end;
  if (end < items.started) schedule(run, loop, 'recheck');
  else if (later.length > 0) beginRound(run, loop, items, later);
  else delete items.recheck;
  for (let index = next; index < end; index++) {
    const item = itemAt(run, loop, index);
    if (item) run.newConditions.push(...watchersOf(run, item, changes));
  }
  return null;
}
