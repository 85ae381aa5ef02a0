import { groupBy } from 'es-toolkit';
import { viewJob } from '@/engine/runtime/views';
import { itemKeysIn } from '@/engine/runtime/core/keys';
import { loadInstance, isWithdrawn } from '@/lib/processes/store/load-instance';
import { loadParts } from '@/lib/processes/store/parts';
import { inspect } from '@/lib/processes/cascade/with-needs';
import { leaseJobs, type Lease } from '@/lib/processes/store/jobs';
import type { ActivateBody, LeasedJob } from './schemas';

/** A job that was withdrawn since it was leased is left out. */
async function withVariables(instanceId: string, leases: Lease[]): Promise<LeasedJob[]> {
  const instance = await loadInstance(instanceId);
  if (await isWithdrawn(instance)) return [];
  await loadParts(
    instanceId,
    leases.flatMap(({ key }) => itemKeysIn(key)),
    instance.loaded,
  );
  const { processId } = instance.definition;
  const { businessKey } = instance.checkpoint;
  const jobs: LeasedJob[] = [];
  for (const { key, ...job } of leases) {
    const view = await inspect(instance, (run) => viewJob(run, key));
    if (view) jobs.push({ ...job, processId, businessKey, ...view });
  }
  return jobs;
}

export async function activateJobs(wanted: ActivateBody): Promise<{ items: LeasedJob[] }> {
  const items: LeasedJob[] = [];
  const byInstance = groupBy(await leaseJobs(wanted), (job) => job.instanceId);
  for (const [id, leases] of Object.entries(byInstance)) {
    items.push(...(await withVariables(id, leases)));
  }
  return { items };
}
