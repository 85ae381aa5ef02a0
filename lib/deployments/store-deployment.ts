import type { Diagnostic } from '@/engine/model/diagnostic';
import type { SourceFile } from '@/engine/model/files/read-files';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { registerStartEvents } from '@/lib/instances/register-start-events';
import type { Plan } from './plan-versions';

async function insert(sql: string, values: unknown[]): Promise<string> {
  const [row] = await query<{ id: string }>(`${sql} RETURNING id`, values);
  if (!row) throw new Error('An insert returned no row.');
  return row.id;
}

async function storeProcess(
  deploymentId: string,
  planned: Plan['processes'][number],
): Promise<void> {
  const { definition, file, startable } = planned.process;
  const id = await insert(
    `INSERT INTO definitions (deployment_id, file_id, process_id, version, name, documentation,
       compiled, content_hash, startable, restricted, starter_users, starter_groups, has_start_form)
     VALUES ($1, (SELECT id FROM deployed_files WHERE deployment_id = $1 AND name = $2),
       $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
    [
      deploymentId,
      file,
      planned.id,
      planned.version,
      planned.name,
      definition.documentation,
      planned.json,
      planned.hash,
      startable,
      definition.starters !== null,
      definition.starters?.users ?? [],
      definition.starters?.groups ?? [],
      definition.startForm !== null,
    ],
  );
  await registerStartEvents(id, definition);
}

/** Writes a deployment, its files and its new versions, and gives its id. */
export async function storeDeployment(
  deployedBy: string,
  files: SourceFile[],
  plan: Plan,
  warnings: Diagnostic[],
): Promise<string> {
  const id = await insert(
    'INSERT INTO deployments (deployed_by, deployed_at, warnings) VALUES ($1, $2, $3)',
    [deployedBy, clock.now(), JSON.stringify(warnings)],
  );
  for (const { name, bytes } of files) {
    await insert('INSERT INTO deployed_files (deployment_id, name, bytes) VALUES ($1, $2, $3)', [
      id,
      name,
      Buffer.from(bytes),
    ]);
  }
  for (const decision of plan.decisions.filter(({ changed }) => changed)) {
    await insert(
      `INSERT INTO deployed_decisions (deployment_id, decision_id, version, name, compiled, content_hash)
       VALUES ($1, $2, $3, $4, $5, $6)`,
      [id, decision.id, decision.version, decision.name, decision.json, decision.hash],
    );
  }
  for (const process of plan.processes.filter(({ changed }) => changed)) {
    await storeProcess(id, process);
  }
  return id;
}
