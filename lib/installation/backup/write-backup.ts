import { once } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import pg from 'pg';
import { clock } from '@/lib/platform/basics/clock';
import { appliedMigrations } from '@/lib/platform/db/migrate';
import { queryOnce } from '@/lib/platform/db/query';
import { transaction, liftTimeouts } from '@/lib/platform/db/transaction';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { FORMAT, type End, type Header, type Progress, type TableStart } from './format';
import { readTables, type Table } from '@/lib/installation/store/read-tables';

const SEQUENCES = `
  SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
  WHERE schemaname = current_schema() AND last_value IS NOT NULL`;

/** Writes one moment's data to a new file while others go on working, and answers with the row count. */
export async function writeBackup(file: string, onProgress: Progress): Promise<number> {
  if (existsSync(file)) throw new OperatorError(`${file} exists already. Choose another name.`);
  const draft = `${file}.partial`;
  try {
    const output = createWriteStream(draft, { mode: 0o600, flush: true });
    await once(output, 'open');
    const rows = await transaction(async () => {
      await queryOnce('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
      await liftTimeouts();
      const tables = await readTables();
      if (tables.length === 0)
        throw new OperatorError('The database is empty: there is nothing to back up.');
      const total = await countRows(tables);
      await pipeline(dump(tables, total, onProgress), createGzip({ level: 3 }), output);
      return total;
    }).finally(() => output.destroy());
    await rename(draft, file);
    return rows;
  } catch (error) {
    await rm(draft, { force: true });
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall === 'open' || code === 'ENOSPC'
      ? new OperatorError(`Cannot write ${file} (${code}). Check the folder and its free space.`)
      : error;
  }
}

async function countRows(tables: Table[]): Promise<number> {
  const counts = tables.map(({ name }) => `(SELECT count(*) FROM ${pg.escapeIdentifier(name)})`);
  const [sum] = await queryOnce<{ total: string }>(`SELECT ${counts.join(' + ')} AS total`);
  return Number(sum?.total);
}

const line = (value: Header | TableStart | End): string => `${JSON.stringify(value)}\n`;

async function* dump(tables: Table[], rows: number, onProgress: Progress): AsyncGenerator<string> {
  const createdAt = clock.iso();
  yield line({ batonBackup: FORMAT, createdAt, migrations: await appliedMigrations(), rows });
  let done = 0;
  for (const table of tables) {
    yield line({ table: table.name, columns: table.columns.map(({ name }) => name) });
    for await (const batch of readLines(table)) {
      yield batch.join('');
      onProgress((done += batch.length), rows);
    }
  }
  yield line({ sequences: await queryOnce(SEQUENCES) });
}

const PLACES_A_FETCH = 500;
const BYTES_A_PLACE = 16_384;

/**
 * A fetch is limited by its rows, and a row may hold a few bytes or many megabytes. So a long line
 * is followed by blanks, one for each further place that it fills.
 */
async function* readLines({ name, columns }: Table): AsyncGenerator<string[]> {
  const values = columns.map((column) => `${pg.escapeIdentifier(column.name)}::text`);
  await queryOnce(`
    DECLARE dump NO SCROLL CURSOR FOR SELECT CASE place WHEN 0 THEN json END AS json
    FROM (SELECT to_json(ARRAY[${values}])::text AS json FROM ${pg.escapeIdentifier(name)} OFFSET 0) saved,
      generate_series(0, octet_length(json) / ${BYTES_A_PLACE}) place`);
  for (;;) {
    const places = await queryOnce<{ json: string | null }>(`FETCH ${PLACES_A_FETCH} FROM dump`);
    if (places.length === 0) break;
    yield places.flatMap(({ json }) => (json === null ? [] : `${json}\n`));
  }
  await queryOnce('CLOSE dump');
}
