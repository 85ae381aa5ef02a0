import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { noop, sum } from 'es-toolkit';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { migrate } from '@/lib/platform/db/migrate';
import { query, queryOnce } from '@/lib/platform/db/query';
import { createEmptyDatabase, temporaryFolder } from '@/lib/platform/db/testing/create-database';
import { onPostgres, resetDatabase } from '@/lib/platform/db/testing/test-database';
import { listAll, ok } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';
import { readTables } from '@/lib/installation/store/read-tables';
import { restoreBackup } from './restore-backup';
import { fillEveryTable } from './testing/fill-every-table';
import { writeBackup } from './write-backup';

const folder = temporaryFolder();
const file = path.join(folder, 'backup.jsonl.gz');
afterAll(() => fs.rmSync(folder, { recursive: true }));

const ownKind = onPostgres ? 'postgres' : 'embedded';
const startEmpty = (kind: 'postgres' | 'embedded' = ownKind) =>
  resetDatabase(() => createEmptyDatabase(kind));

async function everyRow() {
  const rows: Record<string, string[]> = {};
  for (const { name } of await readTables()) {
    rows[name] = (await queryOnce<any>(`SELECT t::text AS row FROM "${name}" t`))
      .map(({ row }) => row)
      .sort();
  }
  return rows;
}

await fillEveryTable();
const { ann, bob, system, group } = await team();
const steps = [
  { id: 'first', candidateGroups: group },
  { id: 'second', candidateGroups: group },
];
const awkward = {
  text: 'tab\t "quote" \\ line\n\u2028 😀',
  empty: '',
  nothing: null,
  large: 1e300,
};
const { instance, task } = await startLine(system, steps, awkward);
await ok(ann.command(task, 'claim'));
const before = await everyRow();
const rows = await writeBackup(file, noop);

test('a backup is private, and never overwrites a file', async () => {
  expect(fs.statSync(file).mode & 0o077).toBe(0);
  await expect(writeBackup(file, noop)).rejects.toThrow('exists already');
  await expect(writeBackup(path.join(folder, 'no/such'), noop)).rejects.toThrow('Cannot write');
});

test('restore refuses a database that is not empty', async () => {
  await expect(restoreBackup(file, noop)).rejects.toThrow('not empty');
  expect(await everyRow()).toEqual(before);
});

test('a backup holds one moment, while changes go on', async () => {
  await queryOnce(`
    CREATE TABLE a_left AS SELECT -generate_series(1, 5000) AS id; CREATE TABLE z_right (id int)`);
  const busy = path.join(folder, 'busy');
  let [moved, isDone] = [0, false];
  const backup = writeBackup(busy, noop).finally(() => (isDone = true));
  while (!isDone && moved < 5000) {
    await query(
      'WITH gone AS (DELETE FROM a_left WHERE -id = $1 RETURNING id) INSERT INTO z_right TABLE gone',
      [++moved],
    );
  }
  await backup;
  const ids = gunzipSync(fs.readFileSync(busy))
    .toString()
    .match(/^\["-\d+"\]$/gm)!;
  expect([ids.length, new Set(ids).size]).toEqual([5000, 5000]);
});

describe('a file that cannot be restored leaves the database empty', () => {
  beforeAll(() => startEmpty());
  const bytes = fs.readFileSync(file);
  const text = gunzipSync(bytes).toString();

  test.each([
    ['cut short', bytes.subarray(0, -20), 'not a whole Baton backup'],
    ['without its end', gzipSync(text.replace(/.*\n$/, '')), 'not a whole Baton backup'],
    ['unpacked', text, 'still compressed'],
    ['empty', '', 'not a whole Baton backup'],
    ['something else', gzipSync('{"hello":1}'), 'not a whole Baton backup'],
    ['of a newer format', gzipSync('{"batonBackup":2}'), 'newer version'],
    [
      'of a newer schema',
      gzipSync(text.replace('"migrations":[', '$&{"name":"9_later","checksum":""},')),
      'newer version',
    ],
  ])('%s', async (name, content, message) => {
    fs.writeFileSync(path.join(folder, name), content);
    await expect(restoreBackup(path.join(folder, name), noop)).rejects.toThrow(message);
    expect(await readTables()).toEqual([]);
  });
});

test.each([...new Set([ownKind, 'embedded'] as const)])(
  'O9 restored into %s, every row is back and work goes on',
  async (kind) => {
    await startEmpty(kind);
    expect(await restoreBackup(file, noop)).toBe(rows);
    expect(await everyRow()).toEqual(before);
    expect(await migrate()).toEqual([]);

    // New rows need the sequences, and new offers the triggers.
    await ok(ann.command(task, 'complete'));
    const [second] = await openTasks(system, instance);
    expect(await listAll(bob, '/tasks?view=offered')).toContainEqual(
      expect.objectContaining({ id: second.id }),
    );
    const orphan = query("UPDATE tokens SET user_id = 'nobody'");
    await expect(orphan).rejects.toMatchObject({ code: '23503' });
  },
);

test('large rows are read a few at a time, and come back whole', async () => {
  await queryOnce(`INSERT INTO stored_settings (name, value)
    SELECT 'large' || n, to_json(repeat('é😀' || n, 450000)) FROM generate_series(1, 9) n`);
  const digest = () =>
    queryOnce(
      "SELECT name, md5(value::text) FROM stored_settings WHERE name ~ '^large' ORDER BY 1",
    );
  const [large, saved] = [path.join(folder, 'large'), await digest()];
  const sizes: number[] = [];
  const fetches = vi.spyOn(pg.Client.prototype, 'query');
  await writeBackup(large, noop);
  for (const { value } of fetches.mock.settledResults)
    sizes.push(value?.rows?.filter(({ json }: any) => json?.startsWith('["large')).length ?? 0);
  fetches.mockRestore();
  expect([sum(sizes), Math.max(...sizes)]).toEqual([9, 3]);

  await startEmpty();
  await restoreBackup(large, noop);
  expect(await digest()).toEqual(saved);
});
