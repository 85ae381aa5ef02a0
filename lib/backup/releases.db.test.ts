import fs from 'node:fs';
import path from 'node:path';
import { noop } from 'es-toolkit';
import { expect, test } from 'vitest';
import { checkPassword } from '@/lib/auth/check-password';
import { issueToken } from '@/lib/auth/issue-token';
import { createEmptyDatabase } from '@/lib/db/testing/create-database';
import { onPostgres, resetDatabase } from '@/lib/db/testing/test-database';
import { client, listAll, ok, refused } from '@/lib/testing/api';
import { service } from '@/lib/testing/people';
import { version } from '@/package.json';
import { restoreBackup } from './restore-backup';

// `npm run release-backup` writes these. Once a version is released, its file never changes.
const folder = path.join(import.meta.dirname, 'testing/releases');
const files = fs.readdirSync(folder);

const as = async (id: string) => client(id, (await issueToken(id, 'test')).token);

test('this version has a backup for later ones to open', () => {
  expect(files).toContain(`${version}.jsonl.gz`);
});

test.each(files)('the backup %s opens, and its processes finish', async (file) => {
  await resetDatabase(() => createEmptyDatabase(onPostgres ? 'postgres' : 'embedded'));
  await restoreBackup(path.join(folder, file), noop);
  const [ann, bob, admin] = [await as('ann'), await as('bob'), await service()];
  expect(await checkPassword('ann', 'a password for tests', '')).toBe('ann');

  const [held] = await listAll(ann, '/tasks?view=mine');
  expect(await ok(ann.get(`/tasks/${held.id}`))).toMatchObject({
    businessKey: 'held',
    data: { amount: 120 },
  });
  await refused(ann.command(held, 'complete', { outputs: { amount: -1 } }), 'invalid_outputs');
  await ok(ann.command(held, 'complete', { outputs: { amount: 100 } }));

  // Four eyes: Ann did both first steps, one before the backup and one after.
  expect(await listAll(ann, '/tasks?view=offered')).toEqual([]);
  const approvals = await listAll(bob, '/tasks?view=offered');
  expect(approvals.map((task) => task.businessKey).sort()).toEqual(['checked', 'held']);
  for (const task of approvals) {
    await ok(bob.command(task, 'claim'));
    await ok(bob.command(task, 'complete'));
    expect(await ok(admin.get(`/instances/${task.instanceId}`))).toMatchObject({
      status: 'completed',
      completedBy: { check: 'ann', approve: 'bob' },
    });
  }
});
