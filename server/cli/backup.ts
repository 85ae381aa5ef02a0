import path from 'node:path';
import { DateTime } from 'luxon';
import { restoreBackup } from '@/lib/installation/backup/restore-backup';
import { closeDatabase, openDatabase } from '@/lib/platform/db/open-database';
import { settings } from '@/lib/platform/settings/settings';
import { runLocally } from '../local/run-locally';
import { count, say, showProgress } from './io/terminal';

export async function backup(given?: string): Promise<void> {
  const file = path.resolve(
    given ?? `baton-${DateTime.utc().toFormat('yyyyMMdd-HHmmss')}.jsonl.gz`,
  );
  const rows = await runLocally('backup', { file }, showProgress('Backing up'));
  say(`Saved ${count(rows, 'row')} to ${file}`);
  // A shell without the server's settings finds another database, perhaps an old trial's.
  const { DATABASE_URL, DATA_DIR } = settings();
  say(
    `They are from ${DATABASE_URL ? 'the PostgreSQL of DATABASE_URL' : `the embedded database in ${DATA_DIR}`}.`,
  );
}

export async function restore(file: string): Promise<void> {
  await openDatabase();
  const rows = await restoreBackup(file, showProgress('Restoring')).finally(closeDatabase);
  say(`Restored ${count(rows, 'row')} from ${file}`);
}
