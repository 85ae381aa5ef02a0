import { variablesReadBy, type Expression } from '../expressions/core/expression';
import { triggersOf } from '../model/definition';
import { findWait, type Waiting } from './core/activations';
import { unlessFault } from './core/fault';
import { nodeById, type Run } from './core/run';
import type { Activation } from './core/state';
import { holdsAt } from './core/values';
import { readVariables } from './core/variables';
import { closeWait, openIncident } from './core/waits';
import { fireWait } from './elements/catch-event';
import { proceed } from './lifecycle';
import { watchersOf } from './watchers';

/** Fires the conditional events that have become true: new ones, and those whose data changed. */
export function checkConditions(run: Run): void {
  while (run.changes.size > 0 || run.newConditions.length > 0) {
    const changed = [...run.changes].flatMap(([scope, names]) =>
      watchersOf(run, scope, [...names]),
    );
    run.changes.clear();
    for (const key of new Set([...run.newConditions.splice(0), ...changed])) {
      const waiting = findWait(run, key);
      if (waiting) check(run, waiting);
    }
  }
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
