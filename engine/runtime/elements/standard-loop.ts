import type { Loop } from '../../model/definition';
import { addItem } from '../core/activations';
import { present, type Run } from '../core/run';
import type { Activation } from '../core/state';
import { holdsAt } from '../core/values';

type StandardLoop = Extract<Loop, { kind: 'standard' }>;

/** Starts the next round if one is due, and tells whether the loop is over. */
export function settleStandardLoop(run: Run, body: Activation, loop: StandardLoop): boolean {
  const { started, completed } = present(body.items, 'item counts');
  if (started > completed) return false;
  if (!hasAnotherRound(run, body, loop, completed)) return true;
  addItem(run, body).variables.loopCounter = started;
  return false;
}

function hasAnotherRound(run: Run, body: Activation, loop: StandardLoop, rounds: number): boolean {
  if (rounds >= (loop.maximum ?? Infinity)) return false;
  if (rounds === 0 && !loop.testBefore) return true;
  if (!loop.condition) return loop.maximum !== null;
  return holdsAt(run, body, loop.condition, { loopCounter: rounds });
}
