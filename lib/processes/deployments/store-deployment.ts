import { uniq, uniqWith, isEqual } from 'es-toolkit';
import type { CompiledProcess } from '@/engine/model/compile/compile-process';
import type { SourceFile } from '@/engine/model/files/read-files';
import { stemOf, stemsOf } from '@/engine/model/match-forms';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { registerStartEvents } from './register-start-events';
import { fixedFormLinks } from './compile-files';
import { compilerFingerprint } from './compiler-fingerprint';
import { findStartForm } from './find-form';
import { loadDefinition } from '@/lib/processes/store/load-definition';
import { findLinkingDefinitions } from './plan-forms';
import type { Plan } from './plan-versions';

/** Deployments are rare, so they simply take turns at numbering versions. */
export const lockDeployments = (): Promise<unknown> =>
  query("SELECT pg_advisory_xact_lock(hashtext('baton.deployments'))");

/** What a row of `definitions` holds of the compiler's work, in the order of `compiledValues`. */
export const COMPILED_COLUMNS = `name, documentation, compiled, content_hash, startable, restricted,
  starter_users, starter_groups, has_start_form, form_stems, zeebe_messages`;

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
  const id = await insert(
    `INSERT INTO definitions (deployment_id, file_id, process_id, version, ${COMPILED_COLUMNS})
     VALUES ($1, (SELECT id FROM deployed_files WHERE deployment_id = $1 AND name = $2),
       $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`,
    [deploymentId, process.file, processId, version, ...compiledValues(process, hash)],
  );
  await registerStartEvents(id, process.definition);
}

export async function storeForms(deploymentId: string, { forms, borrowed }: Plan): Promise<void> {
  for (const form of forms.filter(({ needsRow }) => needsRow)) {
    await insert(
      `INSERT INTO deployed_forms (deployment_id, form_id, name, name_stem, id_stem, version,
         version_tag, uses, alone, compiled, content_hash)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
      [
        ...[deploymentId, form.id, form.name, ...stemsOf(form), form.version, form.versionTag],
        ...[
          JSON.stringify(uniqWith(form.uses, isEqual)),
          form.alone,
          JSON.stringify(form.form),
          form.hash,
        ],
      ],
    );
  }
  for (const { rowId, use } of borrowed) {
    await query('UPDATE deployed_forms SET uses = uses || $2 WHERE id = $1 AND NOT uses @> $2', [
      rowId,
      JSON.stringify([use]),
    ]);
  }
}

/** The list of processes says which have a start form, and one may have come after its model. */
export async function markStartForms(definitions: { id: string }[]): Promise<void> {
  for (const { id } of definitions) {
    if (!(await findStartForm(id, await loadDefinition(id)))) continue;
    await query(
      'UPDATE definitions SET has_start_form = true WHERE id = $1 AND NOT has_start_form',
      [id],
    );
  }
}

/** Writes a deployment, its files and its new versions, and gives its id. */
export async function storeDeployment(
  deployedBy: string,
  files: SourceFile[],
  plan: Plan,
): Promise<string> {
  const id = await insert(
    'INSERT INTO deployments (deployed_by, deployed_at, warnings, compiler) VALUES ($1, $2, $3, $4)',
    [deployedBy, clock.now(), JSON.stringify(plan.warnings), compilerFingerprint()],
  );
  for (const { name, bytes } of files) {
    await insert('INSERT INTO deployed_files (deployment_id, name, bytes) VALUES ($1, $2, $3)', [
      id,
      name,
      Buffer.from(bytes),
    ]);
  }
  await query(
    `INSERT INTO deployed_decisions (deployment_id, file_id, decision_id, version, name, version_tag, content_hash)
     SELECT $1, f.id, d.id, d.version, d.name, d."versionTag", d.hash
     FROM json_to_recordset($2) AS d (id text, version int, name text, "versionTag" text, hash text, file text)
     JOIN deployed_files f ON f.deployment_id = $1 AND f.name = d.file`,
    [id, JSON.stringify(plan.decisions.filter(({ changed }) => changed))],
  );
  await storeForms(id, plan);
  await markStartForms(await findLinkingDefinitions(plan.forms.flatMap(stemsOf)));
  for (const process of plan.processes.filter(({ changed }) => changed)) {
    await storeProcess(id, process);
  }
  return id;
}
