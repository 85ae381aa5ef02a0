import { partition } from 'es-toolkit';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const source = '{app,components,e2e,engine,examples,lib,scripts,server}/**';

/** Vitest starts with the largest files, but the packaging test is the smallest and the longest. */
class PackagingFirst extends BaseSequencer {
  async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    return partition(sorted, ({ moduleId }) => moduleId.includes('/package.system.')).flat();
  }
}

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  // No test looks at styles, so Tailwind need not be loaded.
  css: { postcss: {} },
  test: {
    // The default spares a core, which halves a two-core machine.
    maxWorkers: '100%',
    // Loading and warming up the same modules for each file took half of the time.
    isolate: false,
    execArgv: [
      // As for the tests' servers, in scripts/testing/run-baton.ts.
      '--wasm-tiering-budget=50000000',
      // As for the checkers, in scripts/checks/test.js.
      ...['--min-semi-space-size=64', '--max-semi-space-size=64'],
    ],
    sequence: { sequencer: PackagingFirst },
    coverage: {
      include: ['engine/**/*.ts'],
      exclude: ['**/testing/**', '**/*.d.ts'],
      thresholds: { lines: 95 },
      reporter: ['text-summary'],
    },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: [`${source}/*.test.{ts,tsx}`],
          exclude: ['**/*.{db,system}.test.ts'],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'db',
          include: [`${source}/*.db.test.ts`],
          setupFiles: ['scripts/testing/cheap-passwords.js', 'lib/platform/db/testing/set-up.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'system',
          include: [`${source}/*.system.test.ts`],
          testTimeout: 1_200_000,
          hookTimeout: 600_000,
          // Each starts several processes, but also waits for dead nodes' leases to end.
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
