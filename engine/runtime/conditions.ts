import { variablesReadBy, type Expression } from '../expressions/core/expression';
import { triggersOf, type Definition, type FlowNode } from '../model/definition';
import { findWait, isAlive, itemsOf, subProcessesAround, type Waiting } from './core/activations';
import { unlessFault } from './core/fault';
import { nodeById, type Run } from './core/run';
import type { Activation } from './core/state';
import { holdsAt } from './core/values';
import { readVariables } from './core/variables';
import { closeWait, openIncident } from './core/waits';
import { fireWait } from './elements/catch-event';
import { proceed } from './lifecycle';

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

/** Fires the conditional events that have become true: new ones, and those whose data changed. */
export function checkConditions(run: Run): void {
  while (run.changes.size > 0 || run.newConditions.length > 0) {
    const changed = [...run.changes].flatMap(([scope, names]) => watchersOf(run, scope, names));
    run.changes.clear();
    for (const key of new Set([...run.newConditions.splice(0), ...changed])) {
      const waiting = findWait(run, key);
      if (waiting) check(run, waiting);
    }
  }
}

/** The keys of the conditional waits within a scope that read one of these variables. */
function watchersOf(run: Run, scope: Activation, names: Set<string>): string[] {
  const events = conditionalEventsIn(run.definition).filter((event) =>
    watchedBy(event).some((name) => names.has(name)),
  );
  if (events.length === 0 || !isAlive(run, scope.key)) return [];

  const collect = (activation: Activation): string[] => {
    const own = activation.waits.filter((wait) => events.some(({ id }) => id === wait.elementId));
    // Items are loaded only where one of them could be watching.
    const hasWatchingItems =
      activation.items &&
      events.some((event) => subProcessesAround(run, event.id).includes(activation.elementId));
    const inside = hasWatchingItems ? itemsOf(run, activation) : activation.children;
    return [...own.map(({ key }) => key), ...inside.flatMap(collect)];
  };
  return collect(scope);
}

function check(run: Run, { owner, wait }: Waiting): void {
  if (wait.kind !== 'condition') return;
  const trigger = triggersOf(nodeById(run, wait.elementId))[wait.trigger];
  if (trigger?.kind !== 'condition') return;
  const held = wait.holds;
  wait.holds = unlessFault(
    () => holdsAt(run, owner, trigger.condition),
    (fault) => {
      // Waiting for a variable that is not set yet is what the event is for.
      if (lacksVariables(run, owner, trigger.condition)) return false;
      closeWait(run, owner, wait);
      openIncident(run, owner, fault, { trigger: wait.trigger }, wait.elementId);
      return false;
    },
  );
  if (wait.holds && !held) proceed(run, owner, fireWait(run, { owner, wait }, {}));
}

function lacksVariables(run: Run, at: Activation, condition: Expression): boolean {
  const names = variablesReadBy(condition);
  const values = Object.values(readVariables(run, at, names));
  return values.filter((value) => value !== null).length < names.length;
}
