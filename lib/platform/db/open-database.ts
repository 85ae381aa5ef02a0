import { settings, type Settings } from '@/lib/platform/settings/settings';
import { database, opened } from './database';
import { stopListening } from './notifications';
import { openPostgres } from './open-postgres';

export type DatabaseLocation = Pick<Settings, 'DATABASE_URL' | 'DATA_DIR' | 'DATABASE_POOL_SIZE'>;

/** Opens this process's database, without migrating it. */
export async function openDatabase(location: DatabaseLocation = settings()): Promise<void> {
  if (location.DATABASE_URL) {
    opened.database = await openPostgres(location.DATABASE_URL, location.DATABASE_POOL_SIZE);
  } else {
    const { openEmbedded } = await import('./open-embedded');
    opened.database = await openEmbedded(location.DATA_DIR);
  }
}

export async function closeDatabase(): Promise<void> {
  if (!opened.database) return;
  await stopListening();
  await database().close();
  opened.database = undefined;
}
