import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '@/lib/platform/basics/package-path';

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/** The migrations that ship with this version, oldest first. */
export function readMigrations(): Migration[] {
  const folder = packagePath('prisma', 'migrations');
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    const sql = readFileSync(path.join(folder, name, 'migration.sql'), 'utf8');
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
  });
}
