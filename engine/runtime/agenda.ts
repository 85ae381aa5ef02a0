import { checkConditions } from './conditions';
import { isAlive } from './core/activations';
import { Fault } from './core/fault';
import { ownerKey } from './core/keys';
import { MAX_PASSES, MAX_SUSPECT_MS, MAX_WORK_MS, SUSPECT_PASSES } from './core/limits';
import { loopOf, type Run } from './core/run';
import type { Activation } from './core/state';
import { openIncident } from './core/waits';
import { proceed } from './lifecycle';

const RUNAWAY =
  'The process ran for too long without waiting, and was stopped here. Look for a loop that never ends, correct the variables and retry.';

/** Moves every token until it waits. `spentMs` tells the computing time used so far. */
export function workOffAgenda(run: Run, spentMs: () => number): void {
  const passes = new Map<string, number>();

  const isOverBudget = (token: Activation): boolean => {
    // The items of a multi-instance activity are bounded by their count.
    const isBounded = token.role === 'item' && loopOf(run, token).kind === 'multiInstance';
    const place = `${ownerKey(token.key)} ${token.elementId}`;
    const count = isBounded ? 0 : (passes.get(place) ?? 0) + 1;
    passes.set(place, count);
    const allowedMs = count > SUSPECT_PASSES ? MAX_SUSPECT_MS : MAX_WORK_MS;
    return count > MAX_PASSES || spentMs() > allowedMs;
  };

  checkConditions(run);
  // The agenda grows while it is read.
  for (const { activation, phase } of run.agenda) {
    if (!isAlive(run, activation.key)) continue;
    if (phase === 'enter' && isOverBudget(activation)) {
      openIncident(run, activation, new Fault(RUNAWAY), phase);
    } else {
      proceed(run, activation, phase);
    }
    checkConditions(run);
  }
}
