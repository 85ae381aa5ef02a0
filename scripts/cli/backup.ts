import path from 'node:path';
import { DateTime } from 'luxon';
import { restoreBackup } from '@/lib/backup/restore-backup';
import { closeDatabase, openDatabase } from '@/lib/db/open-database';
import { runLocally } from '../local/run-locally';
import { count, say, showProgress } from './terminal';

export async function backup(given?: string): Promise<void> {
  const file = path.resolve(
    given ?? `baton-${DateTime.utc().toFormat('yyyyMMdd-HHmmss')}.jsonl.gz`,
  );
  const rows = await runLocally('backup', { file }, showProgress('Backing up'));
  say(`Saved ${count(rows, 'row')} to ${file}`);
}

export async function restore(file: string): Promise<void> {
  await openDatabase();
  const rows = await restoreBackup(file, showProgress('Restoring')).finally(closeDatabase);
  say(`Restored ${count(rows, 'row')} from ${file}`);
}
