import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const NOT_SOURCE = /\.test\.|(^|\/)(testing|generated)\//;

/**
 * A hash of the source files at or under `names`.
 * @param {string} root
 * @param {string[]} names
 * @returns {string}
 */
export function fingerprint(root, names) {
  const hash = createHash('sha256');
  for (const file of names.flatMap((name) => filesAt(root, name))) {
    if (!NOT_SOURCE.test(file))
      hash.update(`${file}\0`).update(fs.readFileSync(path.join(root, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

/** @type {(root: string, name: string) => string[]} */
function filesAt(root, name) {
  const stats = fs.statSync(path.join(root, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [name] : [];
  const children = fs.readdirSync(path.join(root, name)).sort();
  return children.flatMap((child) => filesAt(root, `${name}/${child}`));
}
