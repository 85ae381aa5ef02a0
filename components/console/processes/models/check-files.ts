import type { DeploymentResult } from '@/lib/processes/deployments/schemas';
import { hasCode } from '@/components/client/api/api-error';
import { api } from '@/components/client/api/client';
import { numbered, type Diagnostic, type Finding } from './findings';

/** What the server makes of some files. `result` is null where it refuses them. */
export interface Verdict {
  result: DeploymentResult | null;
  findings: Finding[];
  diagrams: { file: string; xml: string }[];
}

export function sendFiles(files: File[], dryRun: boolean): Promise<DeploymentResult> {
  const form = new FormData();
  for (const file of files) form.append('files', file);
  return api.post('/deployments', form, { query: { dryRun } });
}

async function judge(files: File[]): Promise<Pick<Verdict, 'result' | 'findings'>> {
  try {
    const result = await sendFiles(files, true);
    return { result, findings: numbered(result.warnings, false) };
  } catch (error) {
    if (!hasCode(error, 'invalid_model')) throw error;
    return { result: null, findings: numbered(error.errors as unknown as Diagnostic[], true) };
  }
}

/** A dry run, with a diagram of each model for the findings to be pinned on. */
export async function checkFiles(files: File[]): Promise<Verdict> {
  const [judged, { drawUpload }] = await Promise.all([judge(files), import('./draw-upload')]);
  const diagrams: Verdict['diagrams'] = [];
  for (const file of files) {
    const ids = judged.findings.flatMap(
      (finding) => (finding.file === file.name && finding.elementId) || [],
    );
    const xml = await drawUpload(file, ids);
    if (xml) diagrams.push({ file: file.name, xml });
  }
  return { ...judged, diagrams };
}
