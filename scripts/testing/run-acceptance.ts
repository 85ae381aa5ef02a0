// Runs programs that check a server from outside against a fresh one, on the embedded database and,
// with TEST_DATABASE_URL, on PostgreSQL. Each gets BASE_URL and ADMIN_TOKEN. One that is given with
// --once tests nothing of the database, and runs on only one.
import { parseArgs } from 'node:util';
import { createEmptyDatabase } from '@/lib/platform/db/testing/create-database';
import { launch, startServer } from './run-baton';

const kinds = process.env.TEST_DATABASE_URL
  ? (['embedded', 'postgres'] as const)
  : (['embedded'] as const);

const { values, positionals } = parseArgs({
  options: { once: { type: 'string', multiple: true, default: [] } },
  allowPositionals: true,
});

async function checkOn(kind: (typeof kinds)[number]) {
  const { DATA_DIR, DATABASE_URL, remove } = await createEmptyDatabase(kind);
  const server = await startServer({ DATA_DIR, DATABASE_URL, LOG_LEVEL: 'warn' });
  for (const file of [...positionals, ...(kind === kinds.at(-1) ? values.once : [])]) {
    const variables = { BASE_URL: server.url, ADMIN_TOKEN: server.adminToken };
    const startedAt = Date.now();
    const { code, stdout, stderr } = await launch(process.execPath, [file], variables).ended;
    const seconds = Math.round((Date.now() - startedAt) / 1000);
    console.log(`${file} (${kind}, ${seconds} s): ${(stdout + stderr).trim()}`);
    if (code !== 0) process.exitCode = 1;
  }
  const { stdout, stderr } = await server.stop();
  if (process.exitCode) console.log(stdout, stderr);
  await remove();
}

await Promise.all(kinds.map(checkOn));
