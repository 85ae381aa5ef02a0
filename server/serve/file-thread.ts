// The script of a thread that `runFileJob` starts.
import { parentPort, workerData } from 'node:worker_threads';
import { fileJobs, type FileJobs } from '@/lib/processes/deployments/file-jobs';

const { name, input } = workerData as { name: keyof FileJobs; input: unknown[] };
parentPort?.postMessage(await Reflect.apply(fileJobs[name], null, input));
