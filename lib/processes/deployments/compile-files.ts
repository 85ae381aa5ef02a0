import { uniq } from 'es-toolkit';
import type { CompiledDeployment } from '@/engine/model/compile/compile-deployment';
import type { Earlier } from '@/engine/model/reading/context';
import type { Definition } from '@/engine/model/definition';
import type { SourceFile } from '@/engine/model/files/read-files';
import { bestFits, stemOf, versionsOfForm, type FormUse } from '@/engine/model/match-forms';
import { query } from '@/lib/platform/db/query';
import { EARLIER_DECISIONS } from '@/lib/processes/store/decisions';
import { loadForm, readFormRows } from './find-form';
import { runFileJob } from './run-file-job';

export interface Compiled extends CompiledDeployment {
  /** The forms of earlier deployments that its processes link to. */
  borrowed: { rowId: string; use: FormUse }[];
  /** The hashes of the decisions of earlier deployments that its processes name, by id. */
  decisionHashes: Map<string, string>;
}

export const fixedFormLinks = ({
  processId,
  formLinks = {},
}: Definition): (FormUse & { elementId: string })[] =>
  Object.entries(formLinks).flatMap(([elementId, { key }]) =>
    key.language === 'literal' ? { processId, elementId, key: String(key.value) } : [],
  );

/** The ids of the decisions that it evaluates; null for one that is computed. */
export const decisionIdsOf = ({ nodes }: Definition): (string | null)[] =>
  Object.values(nodes)
    .filter((node) => node.kind === 'ruleTask')
    .map(({ decisionId }) => (decisionId.language === 'literal' ? String(decisionId.value) : null));

/** Compiles files, with the forms and decisions that they lack from the deployments before them. */
export async function compileFiles(
  files: SourceFile[],
  deploymentId: string | null = null,
): Promise<Compiled> {
  const alone = await runFileJob('compile', files);
  const definitions = alone.processes.map(({ definition }) => definition);

  const own = new Set(
    alone.decisionFiles.flatMap(({ decisions }) => decisions.map(({ id }) => id)),
  );
  const decisions = await query<{ id: string; hash: string }>(EARLIER_DECISIONS, [
    definitions.flatMap(decisionIdsOf).filter((id) => id !== null && !own.has(id)),
    deploymentId,
  ]);
  const decisionHashes = new Map(decisions.map(({ id, hash }) => [id, hash]));
  const earlier: Earlier = { forms: new Map(), decisionIds: new Set(decisionHashes.keys()) };

  const lacking = definitions
    .flatMap(fixedFormLinks)
    .filter(({ key }) => bestFits(alone.forms, key).length === 0);
  const rows = (await readFormRows(uniq(lacking.map(({ key }) => stemOf(key))))).filter(
    (row) => Number(row.deploymentId) < Number(deploymentId ?? Infinity),
  );
  const borrowed: Compiled['borrowed'] = [];
  for (const { elementId, ...use } of lacking) {
    const rowId = versionsOfForm(rows, use).at(-1)?.rowId;
    const form = rowId && (await loadForm(rowId));
    if (!form) continue;
    borrowed.push({ rowId, use });
    earlier.forms.set(
      use.processId,
      (earlier.forms.get(use.processId) ?? new Map()).set(elementId, form),
    );
  }
  const isComplete = borrowed.length + decisions.length === 0;
  return {
    ...(isComplete ? alone : await runFileJob('compile', files, earlier)),
    borrowed,
    decisionHashes,
  };
}
