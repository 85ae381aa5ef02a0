import fs from 'node:fs';
import path from 'node:path';
import {
  createDatabase,
  createEmptyDatabase,
  temporaryFolder,
  type TestDatabase,
} from '@/lib/platform/db/testing/create-database';
import { baton, startServer } from '@/scripts/testing/run-baton';

/** Builds once, before the workers start their servers. */
export default async function build() {
  if (process.env.E2E_BASE_URL) return;
  const { code, stderr } = await baton(['build']);
  if (code !== 0) throw new Error(stderr);
}

const databases: TestDatabase[] = [];

/** A server's settings for a database of its own, on PostgreSQL if TEST_DATABASE_URL is set. */
export async function newDatabase({ migrated = true } = {}) {
  const kind = process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded';
  const database = await (migrated ? createDatabase() : createEmptyDatabase(kind));
  databases.push(database);
  return { DATA_DIR: database.DATA_DIR, DATABASE_URL: database.DATABASE_URL };
}

export async function removeDatabases() {
  for (const { remove } of databases.splice(0)) await remove();
}

/**
 * Starts a worker's server, unless E2E_BASE_URL and ADMIN_TOKEN name a running one. SERVER_LOG may
 * then name its log.
 */
export async function serve(use: (server: { url: string; adminToken: string }) => Promise<void>) {
  const { E2E_BASE_URL: url, ADMIN_TOKEN: adminToken } = process.env;
  if (url) {
    if (!adminToken) throw new Error("With E2E_BASE_URL, set that server's ADMIN_TOKEN too.");
    return use({ url, adminToken });
  }
  // The servers that tests start themselves log here too.
  const logs = temporaryFolder();
  process.env.SERVER_LOG = path.join(logs, 'server.log');
  const server = await startServer({ ...(await newDatabase()), LOG_LEVEL: 'warn' });
  await use(server);
  await server.stop();
  fs.rmSync(logs, { recursive: true });
}
