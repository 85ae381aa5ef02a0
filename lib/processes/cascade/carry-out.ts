import type { Command } from '@/engine/runtime/core/commands';
import type { Effects, Sent } from '@/engine/runtime/core/effects';
import { query } from '@/lib/platform/db/query';
import { CALLED_BY_KEY } from '@/lib/processes/store/instances';
import type { Instance } from '@/lib/processes/store/load-instance';
import { saveParts } from '@/lib/processes/store/parts';
import { saveWaits } from '@/lib/processes/store/save-waits';
import type { Cascade } from './cascade';
import { THROWN_TTL_MS, type FollowUp, type Queueable } from './follow-up';
import { holdIfSuspended, staySuspended } from './hold';
import { followVariables } from './follow-variables';
import { openProcessTasks } from './open-tasks';
import { withdraw } from './withdraw';

/** Writes a step's own rows, and gives what it asks of other instances. */
export async function carryOut(
  cascade: Cascade,
  instance: Instance,
  effects: Effects,
): Promise<FollowUp[]> {
  const { id: instanceId } = instance;
  const { opened } = effects;
  const steps = (cascade.steps.get(instanceId) ?? 0) + 1;
  cascade.steps.set(instanceId, steps);
  await saveParts(instance, effects.parts);
  await saveWaits(instanceId, effects);
  const withdrawals = await withdraw(cascade, instanceId, effects);
  await openProcessTasks(instance, opened.task);
  await followVariables(instance, effects);
  cascade.slice.count(instanceId, effects);
  let forKept = lookForKept(instance, effects);
  if (instance.suspended) await staySuspended(cascade, instance, effects);
  if (instance.suspended && forKept && (await holdIfSuspended(cascade, forKept))) forKept = null;

  return [
    ...withdrawals,
    ...(await tellCalled(instanceId, effects)),
    ...opened.call.map((call): FollowUp => ({ type: 'call', parent: instance, call, steps })),
    ...effects.sent.flatMap((sent) => pass(instance, sent)),
    // Last, since they lock keys, after which it is best to wait for no other instance.
    ...(forKept ? [forKept] : []),
  ];
}

async function tellCalled(instanceId: string, { catches }: Effects): Promise<FollowUp[]> {
  if (!catches) return [];
  const byKey = new Map(catches.map(({ key, callers }) => [key, callers]));
  const called = await query<{ id: string; key: string }>(CALLED_BY_KEY, [
    instanceId,
    [...byKey.keys()],
  ]);
  return called.map(({ id, key }) => ({
    type: 'setCallers',
    instanceId: id,
    callers: byKey.get(key) ?? [],
  }));
}

function pass({ id, caller, checkpoint }: Instance, sent: Sent): FollowUp[] {
  if (sent.kind !== 'raise' && sent.kind !== 'return') {
    const ttlMs = sent.kind === 'message' ? THROWN_TTL_MS : 0;
    const envelope = { ...sent, ttlMs, senderId: id, sentBy: checkpoint.startedBy };
    return [{ type: 'deliver', instanceId: id, envelope }];
  }
  if (!caller) return [];
  const { key } = caller;
  const command: Command =
    sent.kind === 'raise'
      ? { type: 'raise', key, raised: sent.raised }
      : { type: 'complete', key, variables: sent.variables };
  return [{ type: 'answer', instanceId: caller.id, command }];
}

function lookForKept(instance: Instance, { opened }: Effects): Queueable | null {
  const { id: instanceId, definition, checkpoint, startKey } = instance;
  const { processId, zeebeMessages: isZeebe = false } = definition;
  if (checkpoint.status !== 'active') {
    return startKey && isZeebe ? { type: 'startNextKept', instanceId, processId, startKey } : null;
  }
  const waits = opened.subscription
    .filter(({ kind }) => kind === 'message')
    .map(({ name, correlationKey }) => ({ name, correlationKey }));
  const taker = { processId, isZeebe };
  return waits.length > 0 ? { type: 'takeKept', instanceId, taker, waits } : null;
}
