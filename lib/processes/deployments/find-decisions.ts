import type { Decision } from '@/engine/decisions/decision';
import type { Report } from '@/engine/model/diagnostic';
import { readFiles, type SourceFile } from '@/engine/model/files/read-files';
import type { Bound } from '@/engine/runtime/core/state';
import { query } from '@/lib/platform/db/query';
import { findBound } from './find-bound';
import { immutableCache } from '@/lib/processes/store/immutable-cache';

type Decisions = Record<string, Decision>;

const VERSIONS = {
  select: 'SELECT id, file_id AS "fileId" FROM deployed_decisions WHERE decision_id = $1',
  tag: 'version_tag',
};

/** Holds none of the decisions that today's compiler refuses. */
const loadFile = immutableCache<Decisions>('decisionFiles', async (id) => {
  const files = await query<SourceFile>('SELECT name, bytes FROM deployed_files WHERE id = $1', [
    id,
  ]);
  const report: Report = { errors: [], warnings: [] };
  const { decisionFiles } = await readFiles(files, report);
  const refused = new Set(report.errors.map(({ elementId }) => elementId));
  const decisions = (decisionFiles[0]?.decisions ?? []).filter((one) => !refused.has(one.id));
  const value = Object.fromEntries(decisions.map((one) => [one.id, one]));
  return { value, size: files[0]?.bytes.length ?? 0 };
});

const loadStored = immutableCache<Decisions>('decisions', async (id) => {
  const [row] = await query<{ json: string | null }>(
    'SELECT compiled::text AS json FROM deployed_decisions WHERE id = $1',
    [id],
  );
  return { value: JSON.parse(row?.json ?? '{}'), size: row?.json?.length ?? 0 };
});

/** A decision with the others of its file, by id: the latest, or what a definition is bound to. */
export async function findDecisions(
  decisionId: string,
  bound: Bound = { to: 'latest', value: null },
  definitionId: string | null = null,
): Promise<Decisions | null> {
  const [row] = await findBound<{ id: string; fileId: string | null }>(
    VERSIONS,
    decisionId,
    bound,
    definitionId,
  );
  if (!row) return null;
  const decisions = row.fileId ? await loadFile(row.fileId) : {};
  return Object.hasOwn(decisions, decisionId) ? decisions : loadStored(row.id);
}
