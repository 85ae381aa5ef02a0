import fs from 'node:fs';
import path from 'node:path';
import { createEmptyDatabase, temporaryFolder } from '@/lib/platform/db/testing/create-database';
import { startServer } from '@/scripts/testing/run-baton';

/**
 * Starts the server that the tests share, on PostgreSQL if TEST_DATABASE_URL is set, unless
 * E2E_BASE_URL and ADMIN_TOKEN name a running one. SERVER_LOG may then name its log.
 */
export default async function serve() {
  if (process.env.E2E_BASE_URL) {
    if (!process.env.ADMIN_TOKEN)
      throw new Error("With E2E_BASE_URL, set that server's ADMIN_TOKEN too.");
    return;
  }
  const logs = temporaryFolder();
  process.env.SERVER_LOG = path.join(logs, 'server.log');
  const kind = process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded';
  const { DATA_DIR, DATABASE_URL, remove } = await createEmptyDatabase(kind);
  const PORT = process.env.E2E_PORT;
  const server = await startServer({ DATA_DIR, DATABASE_URL, PORT, LOG_LEVEL: 'warn' });
  Object.assign(process.env, { E2E_BASE_URL: server.url, ADMIN_TOKEN: server.adminToken });
  return async () => {
    await server.stop();
    await remove();
    fs.rmSync(logs, { recursive: true });
  };
}
