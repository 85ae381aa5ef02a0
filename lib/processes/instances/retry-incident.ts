import type { Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { send } from '@/lib/processes/cascade/work-off';
import { newCascade } from '@/lib/processes/cascade/cascade';
import { describeInstance } from './read-instance';
import type { InstanceDetail } from './schemas';
import { findIncident, noSuchIncident, LAST_INCIDENT } from '@/lib/processes/store/incidents';
import { listIncidentsSince } from '@/lib/processes/incidents/list-incidents';
import type { Incident } from '@/lib/processes/incidents/schemas';

/** Corrects variables, if any are given, and tries the failed step again. A new failure is a new incident. */
export function retryIncident(
  actor: Actor,
  id: string,
  variables: JsonObject = {},
): Promise<InstanceDetail & { raised: Incident[] }> {
  return transaction(async () => {
    const { instanceId, elementId, key } = await findIncident(id);
    const [last] = await query<{ id: string }>(LAST_INCIDENT);
    const cascade = newCascade(actor.id);
    const names = Object.keys(variables);
    const corrected =
      names.length > 0 &&
      (await send(cascade, instanceId, { type: 'setVariables', key, variables }));
    // A correction may itself resolve the incident, through a conditional event.
    const retried = await send(cascade, instanceId, { type: 'retry', key });
    if (!corrected && !retried) throw noSuchIncident(id);
    await recordAudit(actor, 'incident.retried', `instance:${instanceId}`, { elementId, names });
    const raised = await listIncidentsSince([instanceId, ...cascade.steps.keys()], last?.id ?? id);
    return { ...(await describeInstance(actor, instanceId)), raised };
  });
}
