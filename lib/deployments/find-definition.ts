import type { Binding, Definition } from '@/engine/model/definition';
import { query } from '@/lib/db/query';
import { loadDefinition } from './load-definition';

export interface FoundDefinition {
  id: string;
  version: number;
  definition: Definition;
}

/** That version of a process, else its latest. */
export async function findDefinition(
  processId: string,
  version?: number | null,
): Promise<FoundDefinition | null> {
  const [row] = await query<{ id: string; version: number }>(
    `SELECT id, version FROM definitions
     WHERE process_id = $1 AND ($2::bigint IS NULL OR version = $2)
     ORDER BY version DESC LIMIT 1`,
    [processId, version ?? null],
  );
  return row ? { ...row, definition: await loadDefinition(row.id) } : null;
}

const BOUND = {
  tag: "compiled ->> 'versionTag' = $2",
  // A process that a deployment left unchanged keeps the row of an earlier one.
  deployment: `deployment_id <= (
    SELECT d.deployment_id FROM instances i JOIN definitions d ON d.id = i.definition_id WHERE i.id = $2)`,
};

/** The version of a process that a call from an instance is bound to. */
export async function findCalledDefinition(
  processId: string,
  binding: Binding,
  callerId: string,
): Promise<FoundDefinition | null> {
  if (binding.to === 'latest') return findDefinition(processId);
  if (binding.to === 'version') return findDefinition(processId, binding.version);
  const [row] = await query<{ id: string; version: number }>(
    `SELECT id, version FROM definitions WHERE process_id = $1 AND ${BOUND[binding.to]}
     ORDER BY version DESC LIMIT 1`,
    [processId, binding.to === 'tag' ? binding.tag : callerId],
  );
  return row ? { ...row, definition: await loadDefinition(row.id) } : null;
}
