import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { connect, Refusal, type ProblemBody, type ServerOptions } from './io/api-client';
import { count, say } from './io/terminal';

const MODEL_FILE = /^[^.].*\.(bpmn|xml|form|dmn)$/i;

export async function deploy(
  paths: string[],
  options: ServerOptions & { dryRun?: boolean },
): Promise<void> {
  const api = connect({ ...options, token: options.token || process.env.ADMIN_TOKEN });
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const form = new FormData();
  for (const file of files)
    form.append('files', new File([await readFile(file)], path.basename(file)));
  console.error(`Sending ${count(files.length, 'file')}…`);

  const query = { dryRun: Boolean(options.dryRun) };
  const result = await api('POST', '/deployments', form, { query }).catch(explain);
  for (const warning of result.warnings) say(`warning: ${describe(warning)}`);
  for (const { id, version, changed } of [...result.processes, ...result.decisions]) {
    const verb = options.dryRun ? 'would be deployed as' : 'deployed as';
    say(`${id} ${changed ? verb : 'is unchanged at'} version ${version}`);
  }
}

/** A folder stands for the model files in it. */
async function filesAt(given: string): Promise<string[]> {
  const stats = await stat(given).catch(({ code }: NodeJS.ErrnoException) => {
    throw new OperatorError(`Cannot read ${given} (${code}). Check the name.`);
  });
  if (!stats.isDirectory()) return [given];
  const names = (await readdir(given)).filter((name) => MODEL_FILE.test(name));
  if (names.length === 0)
    throw new OperatorError(`${given} has no .bpmn, .xml, .form or .dmn file.`);
  return names.map((name) => path.join(given, name));
}

function describe({
  file,
  elementId,
  message,
}: NonNullable<ProblemBody['errors']>[number]): string {
  return [file, elementId, message].filter(Boolean).join(': ');
}

function explain(error: unknown): never {
  if (!(error instanceof Refusal) || error.problem.code !== 'invalid_model') throw error;
  const lines = (error.problem.errors ?? []).map((fault) => `error: ${describe(fault)}`);
  throw new OperatorError([...lines, 'Nothing was deployed.'].join('\n'));
}
