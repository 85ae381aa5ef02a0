import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import pg from 'pg';
import { onTestFailed, onTestFinished } from 'vitest';
import { copyImage, temporaryFolder } from '@/lib/platform/db/testing/create-database';
import { startServer } from '@/scripts/testing/run-baton';

/** These go when the test ends, the latest first. */
export function scratchFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function embeddedDatabase() {
  const { DATA_DIR, remove } = await copyImage();
  onTestFinished(remove);
  return { DATA_DIR };
}

/** A PostgreSQL server of the test's own, since tests crash it. */
export function postgresServer(atEnd: (cleanUp: () => void) => void = onTestFinished) {
  const folder = temporaryFolder();
  const control = (action: string) =>
    execFileSync('scripts/database/postgres.sh', [action, folder], { encoding: 'utf8' }).trim();
  atEnd(() => void control('stop'));
  const DATABASE_URL = control('start');
  async function query(sql: string) {
    const client = new pg.Client(DATABASE_URL);
    await client.connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }
  return {
    variables: { DATABASE_URL },
    query,
    crash: () => control('crash'),
    start: () => control('start'),
  };
}

export const DATABASES = {
  embedded: embeddedDatabase,
  PostgreSQL: async () => postgresServer().variables,
};

export async function serverForTest(...settings: Parameters<typeof startServer>) {
  const server = await startServer(...settings);
  onTestFinished(async () => void (await server.stop()));
  onTestFailed(() => {
    const { stdout, stderr } = server.printed;
    const errors = stdout.match(/^\{"level":"error".*\n/gm) ?? [];
    const report = errors.slice(-5).join('') + stderr.slice(-5000);
    if (report) console.log(`The server at ${server.url} printed:\n${report}`);
  });
  return server;
}
