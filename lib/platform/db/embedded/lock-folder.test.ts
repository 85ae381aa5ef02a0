import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { temporaryFolder } from '../testing/create-database';
import { lockFolder } from './lock-folder';

const base = temporaryFolder();
const folder = path.join(base, 'a name too long for a socket '.repeat(5));
fs.mkdirSync(folder);
afterAll(() => fs.rmSync(base, { recursive: true }));

test('a folder has one owner until it is unlocked', async () => {
  const unlock = await lockFolder(folder);
  await expect(lockFolder(folder)).rejects.toThrow(`Another Baton process is using ${folder}`);
  await unlock();
  await (
    await lockFolder(folder)
  )();
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('of simultaneous attempts no two succeed', async () => {
  const attempts = await Promise.allSettled(Array.from({ length: 8 }, () => lockFolder(folder)));
  const winners = attempts.filter((attempt) => attempt.status === 'fulfilled');
  expect(winners.length).toBeLessThan(2);
  for (const { value: unlock } of winners) await unlock();
});

test('kill -9 frees the lock', async () => {
  const script = `import { lockFolder } from '${import.meta.dirname}/lock-folder.ts';
    await lockFolder(process.argv[1]); console.log('locked'); process.stdin.resume();`;
  const owner = spawn(process.execPath, [
    '--import=tsx',
    '--input-type=module',
    '-e',
    script,
    folder,
  ]);
  await once(owner.stdout, 'data');
  await expect(lockFolder(folder)).rejects.toThrow('Another Baton process');
  owner.kill('SIGKILL');
  await once(owner, 'exit');
  await (
    await lockFolder(folder)
  )();
  expect(fs.readdirSync(folder)).toEqual([]);
});
