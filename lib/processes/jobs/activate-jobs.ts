import { groupBy } from 'es-toolkit';
import { viewJob } from '@/engine/runtime/views';
import { itemKeysIn } from '@/engine/runtime/core/keys';
import { clock } from '@/lib/platform/basics/clock';
import { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import { loadInstance } from '@/lib/processes/store/load-instance';
import { loadParts } from '@/lib/processes/store/parts';
import { inspect } from '@/lib/processes/cascade/with-needs';
import { selectAvailable } from '@/lib/processes/store/jobs';
import type { ActivateBody, LeasedJob } from './schemas';

type Lease = Omit<LeasedJob, 'processId' | 'businessKey' | 'headers' | 'variables'> & {
  key: string;
};

function lease(wanted: ActivateBody): Promise<Lease[]> {
  const parameters = new Parameters();
  const until = parameters.add(new Date(clock.ms() + wanted.leaseMs), 'timestamptz');
  return query<Lease>(
    `WITH free AS MATERIALIZED (
       ${selectAvailable(wanted, parameters)}
       LIMIT ${parameters.add(wanted.limit, 'int')} FOR NO KEY UPDATE SKIP LOCKED
     ), leased AS (
       UPDATE jobs SET lease_id = gen_random_uuid(), available_at = ${until}
       WHERE id = ANY (ARRAY (SELECT id FROM free)) RETURNING *
     )
     SELECT id, key, type, instance_id AS "instanceId", element_id AS "elementId", retries,
       lease_id AS "leaseId", available_at AS "leasedUntil"
     FROM leased ORDER BY id`,
    parameters.values,
  );
}

/** A job that was withdrawn since it was leased is left out. */
async function withVariables(instanceId: string, leases: Lease[]): Promise<LeasedJob[]> {
  const instance = await loadInstance(instanceId);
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
  const byInstance = groupBy(await lease(wanted), (job) => job.instanceId);
  for (const [id, leases] of Object.entries(byInstance)) {
    items.push(...(await withVariables(id, leases)));
  }
  return { items };
}
