import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { once } from 'es-toolkit';
import { packagePath } from '@/lib/platform/basics/package-path';

const sourcesIn = (folder: string): string[] =>
  fs
    .readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !/\.test\.|\btesting\b/.test(file))
    .map((file) => `${folder}/${file}`)
    .sort();

/** Changes with any code that a compiled model depends on, so nobody has to remember a number. */
export const compilerFingerprint = once((): string => {
  const hash = createHash('sha256');
  for (const file of [
    'package.json',
    ...sourcesIn('engine'),
    ...sourcesIn('lib/processes/deployments'),
  ]) {
    hash.update(fs.readFileSync(packagePath(file)));
  }
  return hash.digest('hex').slice(0, 16);
});
