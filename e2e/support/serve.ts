import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createEmptyDatabase, temporaryFolder } from '@/lib/platform/db/testing/create-database';
import { baton, startServer } from '@/scripts/testing/run-baton';

/** Builds once, before the workers start their servers. */
export default async function build() {
  if (process.env.E2E_BASE_URL) return;
  const { code, stderr } = await baton(['build']);
  if (code !== 0) throw new Error(stderr);
}

/**
 * Starts a worker's server, on PostgreSQL if TEST_DATABASE_URL is set, unless E2E_BASE_URL and
 * ADMIN_TOKEN name a running one. SERVER_LOG may then name its log.
 */
export async function serve(use: (server: { url: string; adminToken: string }) => Promise<void>) {
  const { E2E_BASE_URL: url, ADMIN_TOKEN: adminToken } = process.env;
  if (url) {
    if (!adminToken) throw new Error("With E2E_BASE_URL, set that server's ADMIN_TOKEN too.");
    return use({ url, adminToken });
  }
  // The servers that tests start themselves inherit these too.
  const logs = temporaryFolder();
  process.env.SERVER_LOG = path.join(logs, 'server.log');
  process.env.NODE_OPTIONS = `--import=${pathToFileURL('e2e/support/cheap-hashing.js')}`;

  const kind = process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded';
  const { DATA_DIR, DATABASE_URL, remove } = await createEmptyDatabase(kind);
  const server = await startServer({ DATA_DIR, DATABASE_URL, LOG_LEVEL: 'warn' });
  await use(server);
  await server.stop();
  await remove();
  fs.rmSync(logs, { recursive: true });
}
