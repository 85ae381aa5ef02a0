import { randomBytes } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { appliedMigrations, migrate } from './migrate';
import { readMigrations } from './migrations';
import { closeDatabase, openDatabase } from './open-database';
import { query, queryOnce } from './query';
import { createEmptyDatabase } from './testing/create-database';
import { onPostgres, reopenDatabase, resetDatabase, testDatabase } from './testing/test-database';

const shipped = readMigrations();
const later = (name: string, sql: string) => ({ name: `9${name}`, sql, checksum: name });
const exists = async (table: string) =>
  (await query<any>('SELECT to_regclass($1) AS found', [table]))[0].found !== null;

beforeEach(() => resetDatabase());

test('only what is missing is applied, and a failing migration is undone whole', async () => {
  const good = later('_a', 'CREATE TABLE a (); CREATE TABLE b ()');
  const bad = later('_b', 'CREATE TABLE c (); SELECT 1 / 0');
  await expect(migrate([...shipped, good, bad])).rejects.toThrow('Migration 9_b failed');
  expect([await exists('b'), await exists('c')]).toEqual([true, false]);
  expect(await migrate([...shipped, good])).toEqual([]);
});

test('a database from a newer version, or with an altered migration, is refused untouched', async () => {
  await migrate([...shipped, later('_new', 'CREATE TABLE a ()')]);
  const pending = later('_ours', 'CREATE TABLE b ()');
  await expect(migrate([...shipped, pending])).rejects.toThrow('newer version of Baton');
  const altered = { ...later('_new', ''), checksum: 'other' };
  await expect(migrate([...shipped, altered, pending])).rejects.toThrow(
    'different migration 9_new',
  );
  expect(await exists('b')).toBe(false);
});

test.runIf(onPostgres)('simultaneous first boots migrate once', async () => {
  await resetDatabase(() => createEmptyDatabase('postgres'));
  const all = [...shipped, later('_slow', 'CREATE TABLE a (); SELECT pg_sleep(0.2)')];
  const applied = await Promise.all(Array.from({ length: 4 }, () => migrate(all)));
  expect(applied.flat().sort()).toEqual(all.map(({ name }) => name));
  expect(await appliedMigrations()).toHaveLength(all.length);
  expect(await queryOnce('SELECT FROM a')).toEqual([]);
});

test.runIf(onPostgres)(
  'a role that may not create pg_trgm is told what to ask for, and then starts',
  async () => {
    await resetDatabase(() => createEmptyDatabase('postgres'));
    const role = `limited_${randomBytes(8).toString('hex')}`;
    await queryOnce(
      `CREATE ROLE ${role} LOGIN PASSWORD '${role}'; GRANT ALL ON SCHEMA public TO ${role}`,
    );
    const url = Object.assign(new URL(testDatabase().DATABASE_URL!), {
      username: role,
      password: role,
    });
    async function migrateAsRole() {
      await closeDatabase();
      await openDatabase({ ...testDatabase(), DATABASE_URL: url.href });
      return migrate().finally(reopenDatabase);
    }
    try {
      await expect(migrateAsRole()).rejects.toThrow(
        /permission denied.*"CREATE EXTENSION pg_trgm"/,
      );
      await queryOnce('CREATE SCHEMA extensions; CREATE EXTENSION pg_trgm SCHEMA extensions');
      await expect(migrateAsRole()).rejects.toThrow(/gin_trgm_ops.*search_path/);
      await queryOnce('ALTER EXTENSION pg_trgm SET SCHEMA public');
      await migrateAsRole();
      expect(await appliedMigrations()).toHaveLength(shipped.length);
    } finally {
      await queryOnce(`DROP OWNED BY ${role} CASCADE; DROP ROLE ${role}`);
    }
  },
);
