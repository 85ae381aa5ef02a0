import { hasAccess, type Actor } from '@/engine/base/actor';
import { mayStart } from '@/engine/model/may-start';
import { Problem } from '@/lib/platform/requests/problem';
import { findDefinition, type FoundDefinition } from './find-definition';

/** A version of a process, for a manager or for someone whom its latest version lets start it. */
export async function findVisibleDefinition(
  actor: Actor,
  processId: string,
  version?: number,
): Promise<FoundDefinition> {
  const latest = await findDefinition(processId);
  const found = version === undefined ? latest : await findDefinition(processId, version);
  if (!latest || !found) {
    const which = latest ? `no version ${version} of the process` : 'no process';
    throw new Problem('not_found', `There is ${which} "${processId}".`);
  }
  if (hasAccess(actor, 'manager') || mayStart(latest.definition.starters, actor)) return found;
  throw new Problem('forbidden', `You are not among those who may start "${processId}".`);
}
