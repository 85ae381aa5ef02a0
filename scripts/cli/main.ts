import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { packagePath } from '@/lib/package-path';

const { version, description } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

const program = new Command('baton').description(description).version(version);

program
  .command('start')
  .description('build what is missing, migrate the database and serve')
  .option('--dev', 'reload pages and routes as their source changes')
  .action(async (options) => (await import('../server/serve')).serve(options));

program
  .command('build')
  .description('build what is missing, without serving')
  .action(async () => (await import('../launcher/prepare.js')).prepareApp(packagePath()));

try {
  await program.parseAsync();
  process.exit(0);
} catch (error) {
  console.error((error as Error).name === 'OperatorError' ? (error as Error).message : error);
  process.exit(1);
}
