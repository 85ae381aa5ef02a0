import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Nodes started together from one folder take turns, so that it is built once.
 * @param {string} root
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function withBuildLock(root, work) {
  const lock = path.join(root, '.build-lock');
  for (let waits = 0; !take(lock); waits++) {
    if (waits === 0) console.error(`Waiting for another process to finish building (${lock})…`);
    await sleep(500);
  }
  const release = () => fs.rmSync(lock, { force: true });
  process.once('exit', release);
  try {
    await work();
  } finally {
    process.off('exit', release);
    release();
  }
}

/**
 * The lock is a link whose target is its owner's process id, so it appears in one step.
 * @type {(lock: string) => boolean}
 */
function take(lock) {
  try {
    const owner = Number(fs.readlinkSync(lock));
    // In a restarted container the dead owner's id can be our own.
    if (owner !== process.pid && process.kill(owner, 0)) return false;
  } catch {
    // There is no lock, or its owner has died.
  }
  try {
    if (fs.lstatSync(lock, { throwIfNoEntry: false })) fs.rmSync(lock, { force: true });
    fs.symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}
