import type { Decision } from '@/engine/decisions/decision';
import { compileDeployment } from '@/engine/model/compile/compile-deployment';
import type { Report } from '@/engine/model/diagnostic';
import { drawProcess } from '@/engine/model/diagram/draw-process';
import { readFiles, type SourceFile } from '@/engine/model/files/read-files';

/** Work that takes as long as its files are large. Each takes and gives plain data. */
export const fileJobs = {
  compile: compileDeployment,

  draw: async ([file]: SourceFile[], processId: string): Promise<string | null> =>
    file ? drawProcess(file.bytes, processId) : null,

  /** Gives none of the decisions that today's compiler refuses. */
  async readDecisions(files: SourceFile[]): Promise<Decision[]> {
    const report: Report = { errors: [], warnings: [] };
    const { decisionFiles } = await readFiles(files, report);
    const refused = new Set(report.errors.map(({ elementId }) => elementId));
    return (decisionFiles[0]?.decisions ?? []).filter((one) => !refused.has(one.id));
  },
};

export type FileJobs = typeof fileJobs;
