import fs from 'node:fs';
import path from 'node:path';
import { noop } from 'es-toolkit';
import { describe, beforeAll, expect, test } from 'vitest';
import { checkPassword } from '@/lib/people/sign-in/check-password';
import { issueToken } from '@/lib/people/sign-in/tokens';
import { createEmptyDatabase } from '@/lib/platform/db/testing/create-database';
import { onPostgres, resetDatabase } from '@/lib/platform/db/testing/test-database';
import { client, listAll, ok, refused, type Client } from '@/lib/testing/api';
import { passTime } from '@/lib/testing/time';
import { version } from '@/package.json';
import { readBackup } from './read-backup';
import { restoreBackup } from './restore-backup';
import { fillEveryTable, LETTER, PASSWORD, RECEIPT } from './testing/fill-every-table';
import { writeBackup } from './write-backup';

const folder = path.join(import.meta.dirname, 'testing/releases');
const ownFile = `${version}.jsonl.gz`;

// `npm run release-backup`. Once a version is released, its file never changes.
if (process.env.WRITE_RELEASE_BACKUP) {
  await fillEveryTable();
  fs.rmSync(path.join(folder, ownFile), { force: true });
  await writeBackup(path.join(folder, ownFile), noop);
}
const files = fs.readdirSync(folder);

const as = async (id: string) => client(id, (await issueToken(id, 'test')).token);

test('this version has a backup for later ones to open', () => {
  expect(files).toContain(ownFile);
});

describe.each(files)('the backup %s', (name) => {
  const file = path.join(folder, name);
  let ann: Client, bob: Client, admin: Client;
  beforeAll(async () => {
    await resetDatabase(() => createEmptyDatabase(onPostgres ? 'postgres' : 'embedded'));
    await restoreBackup(file, noop);
    [ann, bob, admin] = [await as('ann'), await as('bob'), await as('robot')];
  });

  test('has rows in every table, so that later migrations meet some', async () => {
    const empty: string[] = [];
    let isFirstRow = false;
    for await (const entry of (await readBackup(file)).entries) {
      if ('table' in entry) empty.push(entry.table);
      else if (isFirstRow && Array.isArray(entry)) empty.pop();
      isFirstRow = 'table' in entry;
    }
    expect(empty, 'tables to add to testing/fill-every-table.ts').toEqual([]);
  });

  test('lets Ann sign in, and find her work as she left it', async () => {
    expect(await checkPassword('ann', PASSWORD, '')).toMatchObject({ id: 'ann' });
    const [held] = await listAll(ann, '/tasks?view=mine');
    const task = `/tasks/${held.id}`;
    expect(await ok(ann.get(task))).toMatchObject({
      businessKey: 'held',
      data: { amount: 120 },
    });
    expect((await ok(ann.get(`${task}/draft`))).values).toEqual({ amount: 99 });
    expect((await ok(admin.get(`/instances/${held.instanceId}`))).variables.letter).toBe(LETTER);
    expect(await listAll(ann, `${task}/comments`)).toMatchObject([{ text: 'Is this right?' }]);
    const [receipt] = await listAll(ann, `${task}/attachments`);
    const download = await ann.send('GET', `${task}/attachments/${receipt.id}`);
    expect(new Uint8Array(await download.arrayBuffer())).toEqual(RECEIPT);
  });

  test('lets people finish their processes, with four eyes', async () => {
    const [held] = await listAll(ann, '/tasks?view=mine');
    await refused(ann.command(held, 'complete', { outputs: { amount: -1 } }), 'invalid_outputs');
    await ok(ann.command(held, 'complete', { outputs: { amount: 100 } }));

    // Ann did both first steps, one before the backup and one after.
    expect(await listAll(ann, '/tasks?view=offered')).toEqual([]);
    const approvals = await listAll(bob, '/tasks?view=offered');
    expect(approvals.map((task) => task.businessKey).sort()).toEqual(['checked', 'held']);
    for (const task of approvals) {
      await ok(bob.command(task, 'complete', { claim: true }));
      expect(await ok(admin.get(`/instances/${task.instanceId}`))).toMatchObject({
        status: 'completed',
        completedBy: { check: 'ann', approve: 'bob' },
      });
    }
  });

  test('goes on from a job, an incident and a signal', async () => {
    // A backup was made some seconds after the moment at which tests begin.
    passTime(60_000);
    const [incident] = await listAll(admin, '/incidents');
    await ok(admin.post(`/incidents/${incident.id}/retry`));
    for (const { id, leaseId } of (await ok(admin.post('/jobs/activate'))).items)
      await ok(admin.post(`/jobs/${id}/complete`, { leaseId }));
    await ok(admin.post('/signals', { name: 'arrived' }));
    expect((await ok(admin.get(`/instances/${incident.instanceId}`))).status).toBe('completed');
  });
});
