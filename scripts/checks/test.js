// `npm test`: every check that needs no PostgreSQL, on a fresh clone too. The database tests use
// one if TEST_DATABASE_URL names it.
import { fileURLToPath } from 'node:url';
import { prepareApp, prepareCommand } from '../launcher/prepare.js';
import { runTool } from '../launcher/run-tool.js';
import { setUpBrowser } from './set-up-browser.js';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** @type {(tool: string, ...args: string[]) => () => Promise<void>} */
const run =
  (tool, ...args) =>
  () =>
    runTool(root, `node_modules/.bin/${tool}`, ...args);

/** @type {(steps: Record<string, () => Promise<unknown>>) => Promise<void>} */
async function inTurn(steps) {
  for (const [name, step] of Object.entries(steps)) {
    const startedAt = Date.now();
    console.log(`\n▶ ${name}`);
    await step();
    console.log(`✓ ${name} (${Math.round((Date.now() - startedAt) / 1000)} s)`);
  }
}

const CACHED = ['--cache', '--cache-strategy=content'];

await inTurn({
  'Packages and generated code': () => prepareCommand(root),
  'Route types': () => import('../launcher/route-types.js'),
  Build: () => prepareApp(root),
});
// Each of these keeps only one core busy.
await Promise.all([
  // After the build, which writes the types that check each route's and page's exports.
  inTurn({ Types: run('tsc') }),
  inTurn({
    Formatting: run('prettier', '--check', ...CACHED, '--log-level=warn', '.'),
    Lint: run('eslint', '--max-warnings=0', ...CACHED, '.'),
  }),
]);
await inTurn({
  'Unit and database tests': run('vitest', 'run', '--coverage', '--project=unit', '--project=db'),
  Browser: () => setUpBrowser(root),
  'Browser tests, on the embedded database': () => {
    delete process.env.TEST_DATABASE_URL;
    return run('playwright', 'test')();
  },
});
