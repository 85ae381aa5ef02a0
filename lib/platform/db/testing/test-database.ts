import { singleton } from '@/lib/platform/basics/singleton';
import { closeDatabase, openDatabase } from '../open-database';
import { createDatabase, type TestDatabase } from './create-database';

/** For `test.runIf(onPostgres)`: the embedded database has one connection, so it has no races. */
export const onPostgres = Boolean(process.env.TEST_DATABASE_URL);

const current = singleton('testDatabase', (): { database?: TestDatabase } => ({}));

/** Where this test file's database is. */
export const testDatabase = () => current.database!;

/** Closes the database and opens it again, as a restart does. */
export async function reopenDatabase() {
  await closeDatabase();
  await openDatabase(testDatabase());
}

/** Swaps the database for a fresh one: migrated, unless `create` makes another kind. */
export async function resetDatabase(create = createDatabase) {
  await removeDatabase();
  current.database = await create();
  await openDatabase(current.database);
}

export async function removeDatabase() {
  await closeDatabase();
  await current.database?.remove();
  current.database = undefined;
}
