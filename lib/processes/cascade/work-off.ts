import type { Command } from '@/engine/runtime/core/commands';
import type { Instance } from '@/lib/processes/store/load-instance';
import { hasQueuedMail } from '@/lib/processes/store/work-queue';
import type { Cascade } from './cascade';
import { type FollowUp, isQueueable, type Done, type Queueable } from './follow-up';
import { create, move, type Launched } from './move';
import { lockAndMove, perform } from './perform';
import { postpone, type Pending } from './postpone';

const wouldOvertake = async ({ type, instanceId }: Queueable): Promise<boolean> =>
  (type === 'resume' || type === 'deliver') && hasQueuedMail(instanceId, type);

// Call each of these in a transaction.

/**
 * Does follow-ups in their order, each with all that follows from it before the next. When the
 * slice is over, it queues the rest.
 */
export async function workOff(cascade: Cascade, followUps: FollowUp[]): Promise<void> {
  const { slice } = cascade;
  const stack: Pending<FollowUp>[] = [];
  const left: Pending<Queueable>[] = [];
  const push = (next: FollowUp[]): void => {
    for (const followUp of next.toReversed()) stack.push({ followUp, depth: slice.depth });
  };
  push(followUps);
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { followUp, depth } = top;
    const mustWait = isQueueable(followUp) && (slice.isOver() || (await wouldOvertake(followUp)));
    const done = mustWait ? 'busy' : await performAt(cascade, top);
    if (done !== 'busy') push(done);
    else if (isQueueable(followUp)) {
      // Nothing may overtake it.
      slice.end();
      left.push({ followUp, depth });
    }
  }
  if (left.length > 0) await postpone(cascade, left);
}

export function performAt(cascade: Cascade, { followUp, depth }: Pending<FollowUp>): Promise<Done> {
  const { slice } = cascade;
  slice.depth = depth;
  // The commands that one instance gives another, of which a loop with no wait is made.
  if (followUp.type === 'call' || followUp.type === 'answer' || followUp.type === 'deliver') {
    slice.depth++;
    slice.hop(followUp.type === 'call' ? followUp.parent.id : followUp.instanceId);
  }
  return perform(cascade, followUp);
}

/**
 * Applies a command to a locked instance, with all that follows from it. False if what the command
 * is meant for is gone. The instance is out of date afterwards.
 */
export async function advance(
  cascade: Cascade,
  instance: Instance,
  command: Command,
): Promise<boolean> {
  const followUps = await move(cascade, instance, command);
  if (followUps) await workOff(cascade, followUps);
  return followUps !== null;
}

/** Locks an instance and advances it. */
export async function send(cascade: Cascade, id: string, command: Command): Promise<boolean> {
  const followUps = await lockAndMove(cascade, id, command);
  if (followUps) await workOff(cascade, followUps);
  return followUps !== null;
}

/** Creates an instance, with all that follows from it. */
export async function launch(...what: Parameters<typeof create>): Promise<Launched> {
  const launched = await create(...what);
  await workOff(what[0], launched.followUps);
  return launched;
}
