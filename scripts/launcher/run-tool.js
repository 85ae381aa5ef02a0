import { spawn } from 'node:child_process';
import { once } from 'node:events';

// No tool may call out. Prisma downloads a native engine unless it is given one; it never runs it.
Object.assign(process.env, {
  NEXT_TELEMETRY_DISABLED: '1',
  IBM_TELEMETRY_DISABLED: 'true',
  CHECKPOINT_DISABLE: '1',
  PRISMA_HIDE_UPDATE_MESSAGE: '1',
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
});

/**
 * Runs a program to its end, and ends this process if it fails.
 * @type {(cwd: string, program: string, ...args: string[]) => Promise<void>}
 */
export const runTool = (cwd, program, ...args) =>
  finish(spawn(program, args, { cwd, stdio: 'inherit' }));

/**
 * The same, but what it prints is shown only if it fails.
 * @type {typeof runTool}
 */
export const runQuietly = (cwd, program, ...args) =>
  finish(spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] }));

/** @type {(child: import('node:child_process').ChildProcess) => Promise<void>} */
async function finish(child) {
  let printed = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (text) => (printed += text));
  const stop = () => {
    child.kill('SIGTERM');
    process.exit(143);
  };
  process.once('SIGTERM', stop);
  const [code] = await once(child, 'close');
  process.off('SIGTERM', stop);
  if (code !== 0) {
    console.error(`${printed}Stopped, because this failed: ${child.spawnargs.join(' ')}`);
    process.exit(1);
  }
}
