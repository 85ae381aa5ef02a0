import { uniq, uniqWith, isEqual } from 'es-toolkit';
import type { CompiledProcess } from '@/engine/model/compile/compile-process';
import type { SourceFile } from '@/engine/model/files/read-files';
import { stemOf, stemsOf } from '@/engine/model/match-forms';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { INSERT_DECISIONS } from '@/lib/processes/store/decisions';
import {
  INSERT_DEFINITION,
  MARK_START_FORM,
  STAY_RETIRED,
} from '@/lib/processes/store/definitions';
import {
  LOCK_DEPLOYMENTS,
  INSERT_DEPLOYMENT,
  INSERT_FILE,
} from '@/lib/processes/store/deployments';
import { INSERT_FORM, ADD_FORM_USE } from '@/lib/processes/store/forms';
import { registerStartEvents } from './register-start-events';
import { fixedFormLinks } from './compile-files';
import { compilerFingerprint } from './compiler-fingerprint';
import { findStartForm } from './find-form';
import { loadDefinition } from '@/lib/processes/store/load-definition';
import { findLinkingDefinitions } from './plan-forms';
import type { Plan } from './plan-versions';
import { adoptModelFields } from './process-fields';

/** Deployments are rare, so they simply take turns at numbering versions. */
export const lockDeployments = (): Promise<unknown> => query(LOCK_DEPLOYMENTS);

export const compiledValues = (
  { definition, startable }: CompiledProcess,
  hash: string,
): unknown[] => [
  definition.name,
  definition.documentation,
  JSON.stringify(definition),
  hash,
  startable,
  definition.starters !== null,
  definition.starters?.users ?? [],
  definition.starters?.groups ?? [],
  definition.startForm !== null,
  uniq(fixedFormLinks(definition).map(({ key }) => stemOf(key))),
  definition.zeebeMessages ?? false,
  definition.historyDays ?? null,
];

async function insert(sql: string, values: unknown[]): Promise<string> {
  const [row] = await query<{ id: string }>(`${sql} RETURNING id`, values);
  if (!row) throw new Error('An insert returned no row.');
  return row.id;
}

async function storeProcess(
  deploymentId: string,
  { id: processId, version, hash, process }: Plan['processes'][number],
): Promise<void> {
  const id = await insert(INSERT_DEFINITION, [
    deploymentId,
    process.file,
    processId,
    version,
    ...compiledValues(process, hash),
  ]);
  await query(STAY_RETIRED, [id]);
  await registerStartEvents(id, process.definition);
  await adoptModelFields(process.definition);
}

export async function storeForms(deploymentId: string, { forms, borrowed }: Plan): Promise<void> {
  for (const form of forms.filter(({ needsRow }) => needsRow)) {
    await insert(INSERT_FORM, [
      ...[deploymentId, form.id, form.name, ...stemsOf(form), form.version, form.versionTag],
      ...[
        JSON.stringify(uniqWith(form.uses, isEqual)),
        form.alone,
        JSON.stringify(form.form),
        form.hash,
      ],
    ]);
  }
  for (const { rowId, use } of borrowed) {
    await query(ADD_FORM_USE, [rowId, JSON.stringify([use])]);
  }
}

/** The list of processes says which have a start form, and one may have come after its model. */
export async function markStartForms(definitions: { id: string }[]): Promise<void> {
  for (const { id } of definitions) {
    if (!(await findStartForm(id, await loadDefinition(id)))) continue;
    await query(MARK_START_FORM, [id]);
  }
}

/** Writes a deployment, its files and its new versions, and gives its id. */
export async function storeDeployment(
  deployedBy: string,
  files: SourceFile[],
  plan: Plan,
): Promise<string> {
  const id = await insert(INSERT_DEPLOYMENT, [
    deployedBy,
    clock.now(),
    JSON.stringify(plan.warnings),
    compilerFingerprint(),
  ]);
  for (const { name, bytes } of files) {
    await insert(INSERT_FILE, [id, name, Buffer.from(bytes)]);
  }
  await query(INSERT_DECISIONS, [
    id,
    JSON.stringify(plan.decisions.filter(({ changed }) => changed)),
  ]);
  await storeForms(id, plan);
  await markStartForms(await findLinkingDefinitions(plan.forms.flatMap(stemsOf)));
  for (const process of plan.processes.filter(({ changed }) => changed)) {
    await storeProcess(id, process);
  }
  return id;
}
