import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Semaphore, sumBy } from 'es-toolkit';
import { singleton } from '@/lib/platform/basics/singleton';
import { fileJobs, type FileJobs } from './file-jobs';

/** Smaller files are done sooner than a thread has started. */
const BYTES_IN_PLACE = 50_000;

/** The server names the script that a thread runs. With nobody to hold up, the commands need none. */
export const fileThreads = singleton('fileThreads', (): { script?: string; turns: Semaphore } => ({
  turns: new Semaphore(2),
}));

/** Does a job, on a thread of its own if it could keep requests waiting. */
export async function runFileJob<Name extends keyof FileJobs>(
  name: Name,
  ...input: Parameters<FileJobs[Name]>
): Promise<Awaited<ReturnType<FileJobs[Name]>>> {
  const { script, turns } = fileThreads;
  if (!script || sumBy(input[0], ({ bytes }) => bytes.length) <= BYTES_IN_PLACE)
    return Reflect.apply(fileJobs[name], null, input);
  await turns.acquire();
  try {
    const thread = new Worker(/* turbopackIgnore: true */ script, { workerData: { name, input } });
    const [output] = await once(thread, 'message');
    return output;
  } finally {
    turns.release();
  }
}
