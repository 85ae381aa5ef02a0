import type { JsonObject } from '../../base/json';
import { nextSchedule } from '../../base/time/schedule-timer';
import { triggersOf, type FlowNode } from '../../model/definition';
import { addToken, parentOf, type Waiting } from '../core/activations';
import { cutShort } from '../core/farewells';
import { comeAfter, runBeside } from '../core/place';
import { nodeById, type Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { armTriggers, openTimer } from '../core/triggers';
import { closeWait } from '../core/waits';
import { leaveByEvent } from './event-gateway';
import { startEventSubProcess } from './event-sub-process';

/** A timer, message, signal or condition has come. */
export function fireWait(run: Run, { owner, wait }: Waiting, results: JsonObject): Next {
  if (wait.kind === 'timer') {
    // Each round is a new wait, so a round that two nodes fire takes effect once.
    closeWait(run, owner, wait);
    const next = nextSchedule(wait.schedule, run.environment.now, run.environment.timeZone);
    openTimer(run, owner, wait, next);
  }
  return catchEvent(run, owner, nodeById(run, wait.elementId), results);
}

/** Lets `event`, for which `owner` has been waiting, take its course. */
export function catchEvent(
  run: Run,
  owner: Activation,
  event: FlowNode,
  results: JsonObject,
): Next {
  if (event.id === owner.elementId) {
    owner.results = results;
    return 'finish';
  }
  if (event.kind === 'boundaryEvent') catchAtBoundary(run, owner, event, results);
  else if (event.kind === 'startEvent') startEventSubProcess(run, owner, event, results);
  else leaveByEvent(run, owner, event, results);
  return null;
}

function catchAtBoundary(
  run: Run,
  host: Activation,
  event: FlowNode & { interrupting: boolean },
  results: JsonObject,
): void {
  const token = addToken(run, parentOf(run, host), event.id);
  token.results = results;
  (event.interrupting ? comeAfter : runBeside)(token, [host]);
  if (event.interrupting) cutShort(run, host, token);
}

/** With no trigger, as at the catching end of a link, it passes straight through. */
export function awaitTriggers(run: Run, token: Activation, node: FlowNode): Next {
  // An event-based gateway has done the waiting.
  if (token.results) return 'finish';
  armTriggers(run, token, node.id);
  return triggersOf(node).length > 0 ? null : 'finish';
}
