import { existsSync } from 'node:fs';
import { noop } from 'es-toolkit';
import type { Progress } from '@/lib/installation/backup/format';
import { FolderInUse } from '@/lib/platform/db/embedded/lock-folder';
import { closeDatabase, openDatabase } from '@/lib/platform/db/open-database';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { settings } from '@/lib/platform/settings/settings';
import { askServer } from './control-socket';
import { perform, type InputOf, type OperationName, type OutputOf } from './operations';

/** Runs an operation on the database that the settings name, whether or not a server has it open. */
export async function runLocally<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  onProgress: Progress = noop,
): Promise<OutputOf<Name>> {
  const { DATABASE_URL, DATA_DIR } = settings();
  if (!DATABASE_URL && !existsSync(DATA_DIR)) {
    throw new OperatorError(
      `There is no database in ${DATA_DIR}. Set DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  try {
    await openDatabase();
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
    return (await askServer(DATA_DIR, { name, input }, onProgress)) as OutputOf<Name>;
  }
  return (await perform(name, input, onProgress).finally(closeDatabase)) as OutputOf<Name>;
}
