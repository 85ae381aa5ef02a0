import type { Command } from '@/engine/runtime/core/commands';
import type { Instance } from '@/lib/processes/store/load-instance';
import { cancelCalls, startCall } from './calls';
import type { Cascade } from './cascade';
import { deliver, resume, startBy } from './deliver';
import type { FollowUp } from './follow-up';
import { create, lockAndMove, move, type Launched } from './move';
import { startNextKept, takeKept } from './take-kept';

// Call each of these in a transaction.

/** The commands that one instance gives another, of which a loop with no wait is made. */
const HOPS = new Set<FollowUp['type']>(['call', 'answer', 'deliver']);

async function perform(cascade: Cascade, followUp: FollowUp): Promise<FollowUp[] | null> {
  switch (followUp.type) {
    case 'command':
    case 'answer':
      return lockAndMove(cascade, followUp.instanceId, followUp.command);
    case 'call':
      return startCall(cascade, followUp);
    case 'cancelCalls':
      return cancelCalls(followUp);
    case 'deliver': {
      const { instanceId, envelope } = followUp;
      if (envelope.ownInstance) return [{ type: 'resume', instanceId, envelope }];
      return (await deliver(cascade, envelope)).followUps;
    }
    case 'resume': {
      const { instanceId, envelope } = followUp;
      const next = await resume(cascade, instanceId, envelope);
      if (next && !envelope.senderId) cascade.reached.resumed.push(instanceId);
      return next;
    }
    case 'start': {
      const { start, envelope } = followUp;
      const launched = await startBy(cascade, start, envelope);
      if (launched && !envelope.senderId) cascade.reached.started.push(launched.instance.id);
      return launched?.followUps ?? null;
    }
    case 'takeKept':
      return takeKept(cascade, followUp);
    case 'startNextKept':
      return startNextKept(cascade, followUp);
  }
}

/** Does follow-ups in their order, each with all that follows from it before the next. */
export async function workOff(cascade: Cascade, followUps: FollowUp[]): Promise<void> {
  const stack = followUps.map((followUp) => ({ followUp, depth: 0 })).reverse();
  for (let top = stack.pop(); top; top = stack.pop()) {
    const isHop = HOPS.has(top.followUp.type);
    const depth = top.depth + Number(isHop);
    if (isHop) cascade.budget.hop(depth);
    const next = (await perform(cascade, top.followUp)) ?? [];
    for (const followUp of next.toReversed()) stack.push({ followUp, depth });
  }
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
