import { parentOf, remove } from '../core/activations';
import { loopOf, present, type Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { collectItem, settleMultiInstance, startMultiInstance } from './multi-instance';
import { settleStandardLoop } from './standard-loop';

export function startLoop(run: Run, body: Activation): Next {
  const loop = loopOf(run, body);
  if (loop.kind === 'multiInstance') startMultiInstance(run, body, loop);
  else body.items = { total: 0, started: 0, completed: 0 };
  body.running = true;
  return 'settle';
}

export function finishItem(run: Run, item: Activation): Next {
  const [loop, body] = [loopOf(run, item), parentOf(run, item)];
  if (loop.kind === 'multiInstance') collectItem(run, body, item, loop);
  present(body.items, 'item counts').completed++;
  remove(run, item);
  // At once, so that no other item moves after the completion condition is met.
  return { activation: body, phase: 'settle' };
}

/** Starts the items that are due, or ends the loop. */
export function settleLoop(run: Run, body: Activation): Next {
  // A failed condition or collection is looked at again only when it is retried.
  if (body.waits.some((wait) => wait.kind === 'incident' && wait.retry === 'settle')) return null;
  const loop = loopOf(run, body);
  const isOver =
    loop.kind === 'multiInstance'
      ? settleMultiInstance(run, body, loop)
      : settleStandardLoop(run, body, loop);
  if (!isOver) return null;
  delete body.running;
  return 'finish';
}
