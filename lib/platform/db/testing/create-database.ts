import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { CLUSTER_FORMAT } from '../embedded/prepare-cluster';
import { migrate } from '../migrate';
import { readMigrations } from '../migrations';
import { closeDatabase, openDatabase, type DatabaseLocation } from '../open-database';

export interface TestDatabase extends DatabaseLocation {
  remove(): Promise<void>;
}

const server = process.env.TEST_DATABASE_URL;
const version = createHash('sha256')
  .update(JSON.stringify(readMigrations()))
  .update(CLUSTER_FORMAT)
  .digest('hex')
  .slice(0, 16);

export const temporaryFolder = () => fs.mkdtempSync(path.join(tmpdir(), 'baton-test-'));

/** A copy of a migrated database, made once for each set of migrations. No database may be open. */
export function createDatabase(): Promise<TestDatabase> {
  return server ? cloneTemplate() : copyImage();
}

export async function createEmptyDatabase(kind: 'embedded' | 'postgres'): Promise<TestDatabase> {
  return kind === 'embedded' ? inFolder(temporaryFolder()) : createOnServer('template0');
}

export async function copyImage(): Promise<TestDatabase> {
  const image = path.join(tmpdir(), `baton-image-${process.getuid?.()}-${version}`);
  if (!fs.existsSync(image)) {
    const draft = inFolder(temporaryFolder());
    await migrateAt(draft);
    // Another test file may have got there first.
    await fs.promises.rename(draft.DATA_DIR, image).catch(draft.remove);
  }
  const copy = inFolder(temporaryFolder());
  fs.cpSync(image, copy.DATA_DIR, { recursive: true });
  return copy;
}

function inFolder(DATA_DIR: string): TestDatabase {
  const remove = () => fs.promises.rm(DATA_DIR, { recursive: true, force: true });
  return { DATA_DIR, DATABASE_POOL_SIZE: 1, remove };
}

async function cloneTemplate() {
  const template = `baton_template_${version}`;
  await onServer(async (client) => {
    await client.query('SELECT pg_advisory_lock(hashtext($1))', [template]);
    const found = await client.query('SELECT FROM pg_database WHERE datname = $1', [template]);
    if (found.rowCount) return;
    const draft = await createOnServer('template0');
    await migrateAt(draft);
    await client.query(`ALTER DATABASE ${draft.name} RENAME TO ${template}`);
  });
  return createOnServer(template);
}

async function createOnServer(template: string) {
  const name = `baton_test_${randomBytes(8).toString('hex')}`;
  await onServer((client) => client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`));
  const url = Object.assign(new URL(server!), { pathname: name });
  const remove = () => onServer((client) => client.query(`DROP DATABASE ${name} WITH (FORCE)`));
  return { name, DATABASE_URL: url.href, DATA_DIR: '', DATABASE_POOL_SIZE: 16, remove };
}

async function onServer(work: (client: pg.Client) => Promise<unknown>) {
  const client = new pg.Client(server);
  await client.connect();
  await work(client).finally(() => client.end());
}

async function migrateAt(location: DatabaseLocation) {
  await openDatabase(location);
  await migrate().finally(closeDatabase);
}
