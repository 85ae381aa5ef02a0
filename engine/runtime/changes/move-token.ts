import { addToken, lineage, parentOf } from '../core/activations';
import type { TokenMove } from '../core/commands';
import { cutShort } from '../core/farewells';
import { comeAfter, runBeside } from '../core/place';
import { nodeOf, present, type Run } from '../core/run';
import type { Activation } from '../core/state';
import { armTriggers } from '../core/triggers';
import { eventSubProcessStarts, isEventSubProcess } from '../elements/event-sub-process';
import { scopeOf } from '../elements/scope';
import type { Obstacle } from './obstacle';
import { planMove } from './plan-move';

export function obstaclesToMove(run: Run, move: TokenMove): Obstacle[] {
  const plan = planMove(run, move);
  return plan.ok ? [] : plan.error;
}

/** Withdraws the tokens at one element and starts one at another. False if it has an obstacle. */
export function moveToken(run: Run, move: TokenMove): boolean {
  const plan = planMove(run, move);
  if (!plan.ok) return false;
  const { withdrawn, arrivals } = plan.value;

  const heirs = new Map<Activation, Activation>();
  for (const { scope, elementId, arrivedBy, after, standIns = [] } of arrivals) {
    const others = [...scope.children];
    const token = addToken(run, scope, elementId);
    const replaced = after.filter((one) => withdrawn.has(one));
    if (replaced.length > 0) comeAfter(token, replaced);
    else runBeside(token, others);
    if (elementId !== move.to) token.boundFor = move.to;
    if (move.task) token.sentBack = move.task;
    if (arrivedBy) token.arrivedBy = arrivedBy;
    else heirs.set(scope, token);
    for (const standIn of standIns)
      comeAfter(addToken(run, scope, standIn.elementId), [token]).arrivedBy = standIn.arrivedBy;
  }
  const outermost = [...withdrawn].filter(
    (token) => !lineage(run, token).some((outer) => outer !== token && withdrawn.has(outer)),
  );
  for (const token of outermost) {
    const outer = parentOf(run, token);
    // The other items go on, and their loop must not wait for this one.
    if (token.role === 'item') present(outer.items, 'item counts').completed++;
    cutShort(run, token, heirs.get(outer) ?? outer);
  }
  for (const { scope } of arrivals) listenAgain(run, scope);
  return true;
}

/** A token that comes back from an interrupting event sub-process ends the interruption. */
function listenAgain(run: Run, activation: Activation): void {
  const scope = activation.interrupted && scopeOf(run, activation);
  if (!scope || activation.children.some((child) => isEventSubProcess(nodeOf(run, child)))) return;
  delete activation.interrupted;
  for (const { id } of eventSubProcessStarts(run, scope)) armTriggers(run, activation, id);
}
