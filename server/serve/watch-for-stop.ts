import { once } from 'node:events';
import { shutdown } from '@/lib/platform/basics/shutdown';

/** Resolves when the server is asked to stop. */
export function watchForStop(): Promise<unknown> {
  // Not `once`: Ctrl+C arrives twice, from the terminal and from npm.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => shutdown.abort());

  // npx passes SIGTERM to a shell between us, which dies without passing it on.
  if (process.env.npm_lifecycle_event === 'npx') {
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && shutdown.abort(), 500).unref();
  }
  return once(shutdown.signal, 'abort');
}
