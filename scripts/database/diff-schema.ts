import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as schemaEngine from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { noop } from 'es-toolkit';
import { readMigrations } from '@/lib/platform/db/migrations';

/**
 * The SQL that takes the migrations to the Prisma schema, or null when they agree.
 * `prisma migrate` would download a native engine; this is the same engine as WebAssembly.
 */
export async function diffSchema(): Promise<string | null> {
  const files = readdirSync('prisma', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.prisma'))
    .sort()
    .map((name) => ({ path: name, content: readFileSync(path.join('prisma', name), 'utf8') }));

  await using pglite = await PGlite.create({ extensions: { pg_trgm } });
  for (const { sql } of readMigrations()) await pglite.exec(sql);

  await loadEngine();
  const engine = await schemaEngine.SchemaEngine.new(
    { datamodels: files.map((file) => [file.path, file.content]) },
    noop,
    bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(pglite)),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: 'prisma' },
    to: { tag: 'schemaDatamodel', files },
    filters: { externalTables: [], externalEnums: [] },
    script: true,
    exitCode: true,
  });
  return exitCode === 0 ? null : stdout;
}

async function loadEngine(): Promise<void> {
  const bytes = readFileSync('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm');
  const { instance } = await WebAssembly.instantiate(bytes, {
    './schema_engine_bg.js': schemaEngine,
  });
  schemaEngine.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}
