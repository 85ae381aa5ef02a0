import { isEqual, uniq } from 'es-toolkit';
import { triggersOf } from '../../model/definition';
import { outgoingFlows } from '../core/flows';
import { nodeById, nodeOf, type Run } from '../core/run';
import type { Activation, Phase, Wait } from '../core/state';
import { armTrigger } from '../core/triggers';
import { closeWait } from '../core/waits';
import { eventSubProcessStarts } from '../elements/event-sub-process';
import { scopeOf } from '../elements/scope';
import { targetId, type Versions } from './counterparts';

/** A trigger of an event, by its position. */
export interface Watch {
  elementId: string;
  at: number;
}

const WHILE_AT_WORK: (Phase | undefined)[] = [undefined, 'execute', 'submit', 'receive'];

/** The phase that an incident or a listener's job holds up. */
function heldUpPhase(wait: Wait): Phase[] {
  if (wait.kind === 'incident') return typeof wait.retry === 'string' ? [wait.retry] : [];
  return wait.kind === 'job' && wait.listener ? [wait.listener.phase] : [];
}

/** The triggers that an activation has armed by now. `paused` is its phase in a step that was paused. */
export function watchesOf(run: Run, owner: Activation, paused: Phase | undefined): Watch[] {
  const node = nodeOf(run, owner);
  const scope = owner.running && !owner.interrupted ? scopeOf(run, owner) : null;
  const ids = scope ? eventSubProcessStarts(run, scope).map(({ id }) => id) : [];
  const phase = owner.held ? 'enter' : (paused ?? owner.waits.flatMap(heldUpPhase)[0]);
  const { role } = owner;
  if (node) {
    const hasBoundary = 'boundaryEvents' in node && (role === 'element' || role === 'loop');
    if (hasBoundary && (owner.running || WHILE_AT_WORK.includes(phase)))
      ids.push(...node.boundaryEvents);
    if (!phase && (role === 'element' || role === 'item')) {
      if (node.kind === 'catchEvent' || node.kind === 'receiveTask') ids.push(node.id);
      if (node.kind === 'eventGateway')
        ids.push(...outgoingFlows(run, node).map(({ target }) => target));
    }
  }
  return uniq(ids).flatMap((elementId) =>
    triggersOf(nodeById(run, elementId)).map((_, at) => ({ elementId, at })),
  );
}

function triggerOf(wait: Wait): { trigger: number } | null {
  if (wait.kind === 'incident') return typeof wait.retry === 'object' ? wait.retry : null;
  return 'trigger' in wait ? wait : null;
}

/**
 * Keeps the wait of each trigger that has not changed, withdraws the others and arms the new ones.
 * An unchanged trigger that has fired for the last time stays spent. `run` has the new version.
 */
export function rewatch(
  run: Run,
  versions: Versions,
  owner: Activation,
  [before, after]: [Watch[], Watch[]],
): void {
  const unmatched = new Set(after);
  const successors = new Map<string, Watch>();
  for (const { elementId, at } of before) {
    const trigger = triggersOf(nodeById({ definition: versions.from }, elementId))[at];
    const same = [...unmatched].find(
      (watch) =>
        watch.elementId === targetId(versions, elementId) &&
        isEqual(triggersOf(nodeById(run, watch.elementId))[watch.at], trigger),
    );
    if (same && unmatched.delete(same)) successors.set(`${at} ${elementId}`, same);
  }
  for (const wait of owner.waits) {
    const position = triggerOf(wait);
    const successor = position && successors.get(`${position.trigger} ${wait.elementId}`);
    if (successor) position.trigger = successor.at;
    else if (position) closeWait(run, owner, wait);
    if (owner.role !== 'process' || position) wait.elementId = targetId(versions, wait.elementId);
  }
  for (const { elementId, at } of unmatched) armTrigger(run, owner, elementId, at);
}
