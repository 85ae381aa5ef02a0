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
 * Runs a program to its end, and ends this process if it fails. It prints to standard error, which
 * leaves standard output to the command that was asked for.
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function runTool(cwd, program, ...args) {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 2, 2] });
  const stop = () => child.kill('SIGTERM');
  process.once('SIGTERM', stop);
  const [code] = await once(child, 'exit');
  process.off('SIGTERM', stop);
  if (child.killed) process.exit(143);
  if (code !== 0) {
    console.error(`Stopped, because this failed: ${[program, ...args].join(' ')}`);
    process.exit(1);
  }
}
