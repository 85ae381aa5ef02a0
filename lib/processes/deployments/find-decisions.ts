import type { Decision } from '@/engine/decisions/decision';
import type { SourceFile } from '@/engine/model/files/read-files';
import type { Bound } from '@/engine/runtime/core/state';
import { query } from '@/lib/platform/db/query';
import { DECISION_VERSIONS_TO_BIND, COMPILED_DECISIONS } from '@/lib/processes/store/decisions';
import { FILE_BY_ID } from '@/lib/processes/store/deployments';
import { findBound } from '@/lib/processes/store/find-bound';
import { immutableCache } from '@/lib/processes/store/immutable-cache';
import { runFileJob } from './run-file-job';

type Decisions = Record<string, Decision>;

const loadFile = immutableCache<Decisions>('decisionFiles', async (id) => {
  const files = await query<SourceFile>(FILE_BY_ID, [id]);
  const decisions = await runFileJob('readDecisions', files);
  const value = Object.fromEntries(decisions.map((one) => [one.id, one]));
  return { value, size: files[0]?.bytes.length ?? 0 };
});

const loadStored = immutableCache<Decisions>('decisions', async (id) => {
  const [row] = await query<{ json: string | null }>(COMPILED_DECISIONS, [id]);
  return { value: JSON.parse(row?.json ?? '{}'), size: row?.json?.length ?? 0 };
});

/** A decision with the others of its file, by id: the latest, or what a definition is bound to. */
export async function findDecisions(
  decisionId: string,
  bound: Bound = { to: 'latest', value: null },
  definitionId: string | null = null,
): Promise<Decisions | null> {
  const [row] = await findBound<{ id: string; fileId: string | null }>(
    DECISION_VERSIONS_TO_BIND,
    decisionId,
    bound,
    definitionId,
  );
  if (!row) return null;
  const decisions = row.fileId ? await loadFile(row.fileId) : {};
  return Object.hasOwn(decisions, decisionId) ? decisions : loadStored(row.id);
}
