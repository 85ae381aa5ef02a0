import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { temporaryFolder } from '@/lib/platform/db/testing/create-database';
import { launch } from '../testing/run-baton';
import { withBuildLock } from './build-lock.js';
import { fingerprint } from './fingerprint.js';

const root = temporaryFolder();
afterAll(() => fs.rmSync(root, { recursive: true }));

test('a changed or renamed source calls for a build, and a test does not', () => {
  const file = (name: string) => path.join(root, 'lib', name);
  const seen = new Set<string>();
  const isNew = () => seen.size < seen.add(fingerprint(root, ['lib', 'absent'])).size;
  fs.mkdirSync(file('testing'), { recursive: true });
  fs.writeFileSync(file('a.ts'), 'one');
  isNew();
  fs.writeFileSync(file('a.test.ts'), '');
  fs.writeFileSync(file('testing/helper.ts'), '');
  expect(isNew()).toBe(false);
  fs.writeFileSync(file('a.ts'), 'two');
  expect(isNew()).toBe(true);
  fs.renameSync(file('a.ts'), file('b.ts'));
  expect(isNew()).toBe(true);
});

test('a build waits for another process, until that is killed', async () => {
  const script = `import { withBuildLock } from '${import.meta.dirname}/build-lock.js';
    await withBuildLock(process.argv[1], () => new Promise((done) => setTimeout(done, 60_000, console.log('building'))));`;
  const other = launch(process.execPath, ['--input-type=module', '-e', script, root], {});
  await vi.waitFor(() => expect(other.printed.stdout).toContain('building'), 30_000);
  const notice = vi.spyOn(console, 'error').mockImplementation(() => {});
  const build = vi.fn();
  const turn = withBuildLock(root, build);
  expect(notice).toHaveBeenCalledWith(expect.stringContaining('Waiting'));
  expect(build).not.toHaveBeenCalled();
  other.child.kill('SIGKILL');
  await turn;
  expect(build).toHaveBeenCalled();
});
