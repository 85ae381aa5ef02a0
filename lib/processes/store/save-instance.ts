import type { JsonObject } from '@/engine/base/json';
import type { Checkpoint } from '@/engine/runtime/core/state';
import { currentElements, outcomeOf } from '@/engine/runtime/views';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { writeBehind } from '@/lib/platform/db/write-behind';
import type { Caller, Instance } from './load-instance';
import { HALT } from './save-incidents';
import type { StoredFields } from '@/lib/tasks/store/fields/stored-fields';

const changingValues = (checkpoint: Checkpoint): unknown[] => [
  checkpoint.status,
  checkpoint.status === 'active' ? null : clock.now(),
  checkpoint.endEvents,
  JSON.stringify(checkpoint),
  outcomeOf(checkpoint),
  checkpoint.jobDone ?? false,
  currentElements(checkpoint),
];

export interface Inserted {
  id: string;
  rootId: string;
  callingProcesses: string[];
  endedAt: string | null;
  fields: StoredFields | null;
}

export async function insertInstance(
  definitionId: string,
  checkpoint: Checkpoint,
  caller: (Caller & { rootId: string }) | null,
  startKey: string | null,
  reservedId?: string,
): Promise<Inserted> {
  const { process, businessKey, startedBy, startedAt } = checkpoint;
  const [row] = await query<Inserted>(
    `INSERT INTO instances (id, status, ended_at, end_events, checkpoint, outcome, job_done, current_elements,
       root_id, parent_id, parent_key, definition_id, process_id, business_key, started_by, started_at,
       start_key, calling_processes, fields)
     SELECT id, $1, $2, $3, $4, $5, $6, $7, coalesce($8, id), $9, $10, $11, $12, $13, $14, $15, $16,
       ARRAY(SELECT DISTINCT unnest(calling_processes || process_id) FROM instances WHERE id = $9 ORDER BY 1),
       (SELECT jsonb_object_agg(field ->> 'slot', NULL::jsonb)
        FROM process_fields p, jsonb_array_elements(p.fields) field WHERE p.process_id = $12)
     FROM coalesce($17, nextval('instances_id_seq')) AS id
     RETURNING id, root_id AS "rootId", calling_processes AS "callingProcesses", ended_at AS "endedAt", fields`,
    [
      ...changingValues(checkpoint),
      ...[caller?.rootId, caller?.id, caller?.key],
      ...[definitionId, process.elementId, businessKey, startedBy, startedAt, startKey, reservedId],
    ],
  );
  if (!row) throw new Error('An insert returned no row.');
  return row;
}

const UPDATE = `UPDATE instances SET status = $1, ended_at = $2, end_events = $3, checkpoint = $4,
  outcome = $5, job_done = job_done OR $6, current_elements = $7,
  definition_id = $9 WHERE id = $8`;

const END = `WITH no_halt AS (DELETE FROM incidents WHERE instance_id = $8 AND key = '${HALT}'),
  no_moves AS (DELETE FROM work_queue WHERE instance_id = $8 AND type IN ('proceed', 'trigger', 'retry'))
  ${UPDATE}`;

export async function updateInstance(
  { id, definitionId }: Pick<Instance, 'id' | 'definitionId'>,
  checkpoint: Checkpoint,
): Promise<void> {
  await writeBehind(checkpoint.status === 'active' ? UPDATE : END, [
    ...changingValues(checkpoint),
    id,
    definitionId,
  ]);
}

/** Keeps a case's first variables, which later steps may overwrite. */
export async function saveSubmission(id: string, variables: JsonObject): Promise<void> {
  if (Object.keys(variables).length === 0) return;
  await writeBehind('INSERT INTO submissions (instance_id, variables) VALUES ($1, $2)', [
    id,
    JSON.stringify(variables),
  ]);
}
