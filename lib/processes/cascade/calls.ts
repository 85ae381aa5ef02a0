import type { Opened } from '@/engine/runtime/core/effects';
import { isWaiting } from '@/engine/runtime/views';
import { query } from '@/lib/platform/db/query';
import { findCalledDefinition } from '@/lib/processes/deployments/find-definition';
import { send } from './work-off';
import { deeper, type Cascade } from './cascade';
import { launch } from './move';
import { startsWith } from '@/lib/processes/store/key-range';
import { loadInstance, type Instance } from '@/lib/processes/store/load-instance';
import { inspect } from './with-needs';

export async function startCalls(
  cascade: Cascade,
  parent: Instance,
  calls: Opened<'call'>[],
): Promise<void> {
  const steps = cascade.steps.get(parent.id);
  for (const call of calls) {
    // An earlier call may have ended at once, in a way that withdrew this one.
    const hasMoved = cascade.steps.get(parent.id) !== steps;
    if (hasMoved && !(await isStillWanted(parent.id, call.key))) continue;
    await startCall(deeper(cascade), parent, call);
  }
}

async function isStillWanted(id: string, key: string): Promise<boolean> {
  return inspect(await loadInstance(id, key), (run) => isWaiting(run, key));
}

async function startCall(cascade: Cascade, parent: Instance, call: Opened<'call'>): Promise<void> {
  const { key, processId, binding, businessKey, variables, callers: catches } = call;
  const found = await findCalledDefinition(processId, binding, parent.definitionId);
  if (found) {
    const caller = { id: parent.id, rootId: parent.rootId, key, catches, place: call.place };
    const { startedBy } = parent.checkpoint;
    await launch(cascade, found, { businessKey, startedBy, variables, caller });
  } else {
    const what = binding.to === 'latest' ? 'called process' : 'version that the call is bound to';
    const message = `The ${what} is not deployed. Deploy it and retry.`;
    const detail = `Its id is "${processId}".`;
    await send(cascade, parent.id, { type: 'fail', key, message, detail });
  }
}

const CALLED = "SELECT id FROM instances WHERE parent_id = $1 AND status = 'active'";

export async function cancelCalls(
  cascade: Cascade,
  parent: Instance,
  keys: string[],
  prefixes: string[],
): Promise<void> {
  const cancel = async (condition: string, value: unknown): Promise<void> => {
    const called = await query<{ id: string }>(`${CALLED} AND ${condition}`, [parent.id, value]);
    for (const { id } of called) await send(cascade, id, { type: 'cancel' });
  };
  if (keys.length > 0) await cancel('parent_key = ANY ($2)', keys);
  for (const prefix of prefixes) await cancel(startsWith('parent_key', '$2::text'), prefix);
}
