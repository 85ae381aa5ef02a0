import type { Effects, Sent } from '@/engine/runtime/core/effects';
import { deliver, resume, THROWN_TTL_MS } from './deliver';
import { startNextKept, takeKept } from './take-kept';
import { cancelProcessTasks } from '@/lib/processes/store/cancel-tasks';
import { openProcessTasks } from './open-tasks';
import { send } from './work-off';
import { cancelCalls, startCalls } from './calls';
import { deeper, type Cascade } from './cascade';
import type { Instance } from '@/lib/processes/store/load-instance';
import { saveParts } from '@/lib/processes/store/parts';
import { saveWaits } from '@/lib/processes/store/save-waits';

/** Executes a step's effects. Its own rows come first: other instances may answer at once. */
export async function carryOut(
  cascade: Cascade,
  instance: Instance,
  effects: Effects,
): Promise<void> {
  cascade.steps.set(instance.id, (cascade.steps.get(instance.id) ?? 0) + 1);
  await saveParts(instance.id, effects.parts);
  await saveWaits(instance.id, effects);
  await saveTasks(cascade, instance, effects);

  await cancelCalls(cascade, instance, effects.closed.call, effects.closedPrefixes);
  await startCalls(cascade, instance, effects.opened.call);
  for (const sent of effects.sent) await pass(deeper(cascade), instance, sent);
  // Last, since they lock keys, after which it is best to wait for no other instance.
  await takeKept(cascade, instance, effects.opened.subscription);
  if (instance.checkpoint.status !== 'active') await startNextKept(cascade, instance);
}

async function saveTasks(cascade: Cascade, instance: Instance, effects: Effects): Promise<void> {
  const { id, rootId, definition, checkpoint } = instance;
  const which = { waitKeys: effects.closed.task, prefixes: effects.closedPrefixes };
  if (which.waitKeys.length > 0 || which.prefixes.length > 0) {
    await cancelProcessTasks(id, which, cascade.by);
  }
  if (effects.opened.task.length === 0) return;
  const { processId, name: processName } = definition;
  await openProcessTasks(
    { id, rootId, processId, processName, businessKey: checkpoint.businessKey },
    effects.opened.task.map(({ key, ...request }) => ({ ...request, waitKey: key })),
  );
}

async function pass(
  cascade: Cascade,
  { id, caller, checkpoint }: Instance,
  sent: Sent,
): Promise<void> {
  if (sent.kind !== 'raise' && sent.kind !== 'return') {
    const ttlMs = sent.kind === 'message' ? THROWN_TTL_MS : 0;
    if (sent.ownInstance) await resume(cascade, id, sent);
    else await deliver(cascade, { ...sent, ttlMs, senderId: id, sentBy: checkpoint.startedBy });
  } else if (caller) {
    const { key } = caller;
    await send(
      cascade,
      caller.id,
      sent.kind === 'raise'
        ? { type: 'raise', key, raised: sent.raised }
        : { type: 'complete', key, variables: sent.variables },
    );
  }
}
