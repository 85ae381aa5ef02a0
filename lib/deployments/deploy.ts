import { compileDeployment, type CompiledDeployment } from '@/engine/model/compile-deployment';
import type { SourceFile } from '@/engine/model/files/read-files';
import { recordAudit } from '@/lib/audit/record-audit';
import { query } from '@/lib/db/query';
import { transaction } from '@/lib/db/transaction';
import { Problem } from '@/lib/http/problem';
import { findUnmatched } from './find-unmatched';
import { planVersions, type Plan } from './plan-versions';
import type { DeployedVersion, DeploymentResult, UnmatchedName } from './schemas';
import { storeDeployment } from './store-deployment';

async function compile(files: SourceFile[]): Promise<CompiledDeployment> {
  const compiled = await compileDeployment(files);
  if (compiled.ok) return compiled.value;
  const [first, ...more] = compiled.error;
  const rest = more.length > 0 ? ` The errors list ${more.length} more.` : '';
  const detail = `Nothing was deployed. ${first?.file}: ${first?.message}${rest}`;
  throw new Problem('invalid_model', detail, compiled.error);
}

function versionsOf(plan: Plan): Pick<DeploymentResult, 'processes' | 'decisions'> {
  const brief = ({ id, name, version, changed }: DeployedVersion): DeployedVersion => ({
    id,
    name,
    version,
    changed,
  });
  return { processes: plan.processes.map(brief), decisions: plan.decisions.map(brief) };
}

const unmatchedIn = ({ processes }: CompiledDeployment): Promise<UnmatchedName[]> =>
  findUnmatched(processes.map(({ definition }) => definition));

/** What `deploy` would answer now. It stores nothing. */
export async function previewDeployment(files: SourceFile[]): Promise<DeploymentResult> {
  const compiled = await compile(files);
  return {
    id: null,
    ...versionsOf(await planVersions(compiled, files)),
    warnings: compiled.warnings,
    unmatched: await unmatchedIn(compiled),
  };
}

/** Deploys all of the files or none. */
export async function deploy(
  actor: { id: string },
  files: SourceFile[],
): Promise<DeploymentResult> {
  const compiled = await compile(files);
  const { warnings } = compiled;
  return transaction(async () => {
    // Deployments are rare, so they simply take turns at numbering versions.
    await query("SELECT pg_advisory_xact_lock(hashtext('baton.deployments'))");
    const plan = await planVersions(compiled, files);
    const id = await storeDeployment(actor.id, files, plan, warnings);
    const versions = versionsOf(plan);
    await recordAudit(actor, 'deployment.created', `deployment:${id}`, {
      files: files.map(({ name }) => name),
      ...versions,
    });
    return { id, ...versions, warnings, unmatched: await unmatchedIn(compiled) };
  });
}
