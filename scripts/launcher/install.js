import fs from 'node:fs';
import path from 'node:path';
import { runQuietly } from './run-tool.js';

/**
 * Installs the packages unless they are there. Their install scripts never run.
 * @param {string} root
 * @returns {Promise<void>}
 */
export async function install(root) {
  const wanted = readLock(path.join(root, 'package-lock.json'));
  // npm writes this file last, so an install that was cut short has none.
  const present = readLock(path.join(root, 'node_modules', '.package-lock.json'));
  const isComplete =
    wanted &&
    present &&
    Object.entries(wanted).every(
      ([place, { version, optional }]) => !place || optional || present[place]?.version === version,
    );
  if (isComplete) return;
  console.error('Installing packages…');
  const flags = [
    '--ignore-scripts',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  await runQuietly(root, 'npm', wanted ? 'ci' : 'install', `--prefix=${root}`, ...flags);
}

/** @type {(file: string) => Record<string, { version: string, optional?: boolean }> | null} */
function readLock(file) {
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : null;
}
