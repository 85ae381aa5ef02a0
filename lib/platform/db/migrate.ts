import { randomUUID } from 'node:crypto';
import { clock } from '@/lib/platform/basics/clock';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { readMigrations, type Migration } from './migrations';
import { queryOnce } from './query';
import { transaction, liftTimeouts } from './transaction';

/** Prisma's own lock and table, so that its command line sees the database as in step. */
const LOCK = 72707369;
const CREATE_TABLE = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

const TRIGRAM_ADVICE =
  ' Baton searches with the extension pg_trgm. Allow it at your provider (on Azure, in azure.extensions), have an administrator run "CREATE EXTENSION pg_trgm" in this database, in a schema on this role’s search_path, and start again.';

export type AppliedMigration = Pick<Migration, 'name' | 'checksum'>;

/** Applies what is missing, each in a transaction, and answers with the names of those applied. */
export async function migrate(migrations: Migration[] = readMigrations()): Promise<string[]> {
  const names: string[] = [];
  for (;;) {
    const name = await transaction(() => applyNext(migrations));
    if (!name) return names;
    names.push(name);
  }
}

/** Takes the migration lock until the surrounding transaction ends. */
export async function lockMigrations(): Promise<void> {
  await liftTimeouts();
  await queryOnce('SELECT pg_advisory_xact_lock($1)', [LOCK]);
  await queryOnce(CREATE_TABLE);
}

export function appliedMigrations(): Promise<AppliedMigration[]> {
  return queryOnce(`
    SELECT migration_name AS name, checksum FROM _prisma_migrations
    WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`);
}

/** `subject` is what was migrated: the database, or a backup of it. */
export function refuseUnknown(
  subject: string,
  applied: AppliedMigration[],
  known: Migration[],
): void {
  for (const { name, checksum } of applied) {
    const ours = known.find((migration) => migration.name === name);
    if (!ours) {
      throw new OperatorError(
        `${subject} was written by a newer version of Baton (migration ${name}). Nothing was changed: upgrade Baton to open it.`,
      );
    }
    if (ours.checksum !== checksum) {
      throw new OperatorError(
        `${subject} had a different migration ${name} from this version's. Nothing was changed: open it with the version that wrote it.`,
      );
    }
  }
}

async function applyNext(migrations: Migration[]): Promise<string | undefined> {
  await lockMigrations();
  const applied = await appliedMigrations();
  refuseUnknown('The database', applied, migrations);
  const next = migrations.find(({ name }) => !applied.some((done) => done.name === name));
  if (!next) return undefined;
  await queryOnce(next.sql).catch((cause: Error) => {
    const advice = /pg_trgm|gin_trgm_ops/.test(cause.message) ? TRIGRAM_ADVICE : '';
    throw new OperatorError(
      `Migration ${next.name} failed and was undone: ${cause.message}.${advice}`,
      { cause },
    );
  });
  await queryOnce(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, $4, $4, 1)`,
    [randomUUID(), next.checksum, next.name, clock.now()],
  );
  return next.name;
}
