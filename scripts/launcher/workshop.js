import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint } from './fingerprint.js';

/**
 * The folder that Baton is built in and runs from. A checkout is its own. Next cannot build inside
 * node_modules, so an installed package is copied to the user's cache, once for each version.
 * @returns {string}
 */
export function findWorkshop() {
  const source = path.resolve(fileURLToPath(import.meta.url), '../../..');
  if (!source.split(path.sep).includes('node_modules')) return source;

  const names = fs.readdirSync(source).filter((name) => name !== 'node_modules');
  const cache = path.resolve(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'baton');
  const workshop = path.join(cache, fingerprint(source, names));
  if (fs.existsSync(workshop)) return workshop;

  console.error(`Setting Baton up in ${workshop}, once for this version…`);
  const draft = `${workshop}.${process.pid}`;
  for (const name of names)
    fs.cpSync(path.join(source, name), path.join(draft, name), { recursive: true });
  // Another process may have got there first.
  if (fs.existsSync(workshop)) fs.rmSync(draft, { recursive: true });
  else fs.renameSync(draft, workshop);
  return workshop;
}
