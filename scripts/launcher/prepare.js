import fs from 'node:fs';
import path from 'node:path';
import { withBuildLock } from './build-lock.js';
import { fingerprint } from './fingerprint.js';
import { install } from './install.js';
import { runQuietly } from './run-tool.js';

const SHARED = ['package.json', 'package-lock.json', 'tsconfig.json', 'prisma', 'engine', 'lib'];
const PAGES = ['app', 'components', 'next.config.js', 'postcss.config.js'];

/**
 * Installs the packages, generates the Prisma client and bundles the `baton` command.
 * @param {string} root
 * @returns {Promise<void>}
 */
export async function prepareCommand(root) {
  const hasPackages = fs.existsSync(path.join(root, 'node_modules', '.package-lock.json'));
  if (!hasPackages) await withBuildLock(root, () => install(root));
  await refresh(
    root,
    'lib/platform/db/generated',
    ['package-lock.json', 'prisma/schema.prisma', 'prisma/models'],
    () => runQuietly(root, 'node_modules/.bin/prisma', 'generate', '--no-hints'),
  );
  await refresh(root, 'dist', [...SHARED, 'scripts', 'server'], async () => {
    fs.rmSync(path.join(root, 'dist'), { recursive: true, force: true });
    const output = [
      '--bundle',
      '--splitting',
      '--format=esm',
      '--outdir=dist',
      '--log-level=error',
    ];
    const target = ['--platform=node', '--target=node20', '--packages=external'];
    await runQuietly(
      root,
      'node_modules/.bin/esbuild',
      'main=server/cli/main.ts',
      'thread=server/serve/thread.ts',
      ...output,
      ...target,
    );
  });
}

/**
 * Builds the pages and routes.
 * @param {string} root
 * @returns {Promise<void>}
 */
export function prepareApp(root) {
  return refresh(root, '.next', [...SHARED, ...PAGES], () => {
    console.error('Building Baton, which takes a minute or two…');
    process.env.BATON_BUILT_BEFORE = String(fs.existsSync(path.join(root, '.next/cache')));
    return runQuietly(root, 'node_modules/.bin/next', 'build');
  });
}

/**
 * Makes the folder `output` again unless it was made from these same sources.
 * @type {(root: string, output: string, sources: string[], make: () => Promise<void>) => Promise<void>}
 */
async function refresh(root, output, sources, make) {
  const stamp = path.join(root, output, '.sources');
  const wanted = fingerprint(root, sources);
  const isFresh = () => fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === wanted;
  if (isFresh()) return;
  await withBuildLock(root, async () => {
    if (isFresh()) return;
    fs.rmSync(stamp, { force: true });
    await install(root);
    await make();
    fs.writeFileSync(stamp, wanted);
  });
}
