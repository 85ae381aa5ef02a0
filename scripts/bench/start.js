// Bundled as the `baton` command is: tsx would add work of its own to every closure in lib/.
import { prepareApp, prepareCommand } from '../launcher/prepare.js';
import { runQuietly } from '../launcher/run-tool.js';

const root = process.cwd();
await prepareCommand(root);
await prepareApp(root);
await runQuietly(
  root,
  'node_modules/.bin/esbuild',
  ...['scripts/bench/main.ts', '--outfile=dist/bench.js', '--bundle', '--format=esm'],
  ...['--platform=node', '--target=node20', '--packages=external', '--log-level=error'],
);
await import(new URL('../../dist/bench.js', import.meta.url).href);
