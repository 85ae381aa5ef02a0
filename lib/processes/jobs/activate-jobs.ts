import { groupBy, differenceBy, sumBy } from 'es-toolkit';
import { sizeOf } from '@/engine/runtime/core/text';
import { viewJob } from '@/engine/runtime/views';
import { itemKeysIn } from '@/engine/runtime/core/keys';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { loadInstance, isWithdrawn } from '@/lib/processes/store/load-instance';
import { loadParts } from '@/lib/processes/store/parts';
import { inspect } from '@/lib/processes/cascade/with-needs';
import { leaseJobs, type Lease, type WantedJobs, END_LEASES } from '@/lib/processes/store/jobs';
import type { LeasedJob } from './schemas';

/** In characters of variables. Each job has its own copy of them, so the others are left for later. */
const FULL_ANSWER = 8_000_000;

/** A job that was withdrawn since it was leased is left out. */
async function* withVariables(instanceId: string, leases: Lease[]): AsyncGenerator<LeasedJob> {
  const instance = await loadInstance(instanceId);
  if (await isWithdrawn(instance)) return;
  await loadParts(
    instanceId,
    leases.flatMap(({ key }) => itemKeysIn(key)),
    instance.loaded,
  );
  const { processId, versionTag = null } = instance.definition;
  const { businessKey } = instance.checkpoint;
  for (const { key, ...job } of leases) {
    const view = await inspect(instance, (run) => viewJob(run, key));
    if (view) yield { ...job, processId, versionTag, businessKey, ...view };
  }
}

export async function activateJobs(wanted: WantedJobs): Promise<{ items: LeasedJob[] }> {
  const items: LeasedJob[] = [];
  const leases = await leaseJobs(wanted);
  let size = 0;
  for (const [instanceId, own] of Object.entries(groupBy(leases, (job) => job.instanceId))) {
    for await (const job of withVariables(instanceId, own)) {
      items.push(job);
      size += sumBy(Object.values(job.variables), sizeOf);
      if (size < FULL_ANSWER) continue;
      const rest = differenceBy(leases, items, ({ id }) => id);
      await query(END_LEASES, [rest.map(({ id }) => id), clock.now()]);
      return { items };
    }
  }
  return { items };
}
