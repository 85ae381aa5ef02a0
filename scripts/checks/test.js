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

// The checkers make so many short-lived objects that V8's usual room costs a tenth of their time.
const YOUNG_HEAP = ['--min-semi-space-size=64', '--max-semi-space-size=64'];

/** @type {typeof run} */
const check =
  (tool, ...args) =>
  () =>
    runTool(root, process.execPath, ...YOUNG_HEAP, `node_modules/.bin/${tool}`, ...args);

const CACHED = ['--cache', '--cache-strategy=content'];

const packages = inTurn({ 'Packages and generated code': () => prepareCommand(root) });
await Promise.all([packages, inTurn({ Browser: () => setUpBrowser(root, packages) })]);
await import('../launcher/route-types.js');
// Most of the time, each of these keeps only one core busy.
await Promise.all([
  // The build writes the types that check each route's and page's exports.
  inTurn({ Build: () => prepareApp(root), Types: check('tsc') }),
  inTurn({
    Formatting: check('prettier', '--check', ...CACHED, '--log-level=warn', '.'),
    Lint: check('eslint', '--max-warnings=0', ...CACHED, '.'),
  }),
]);
await inTurn({
  'Unit and database tests': run('vitest', 'run', '--coverage', '--project=unit', '--project=db'),
  'Browser tests, on the embedded database': () => {
    delete process.env.TEST_DATABASE_URL;
    return run('playwright', 'test')();
  },
});
