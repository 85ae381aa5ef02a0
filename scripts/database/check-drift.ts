import { diffSchema } from './diff-schema';

const sql = await diffSchema();
if (sql) {
  console.error(
    `The migrations and the schema differ. \`npm run migration -- NAME\` would add:\n\n${sql}`,
  );
} else console.log('The migrations match the schema.');
process.exitCode = sql ? 1 : 0;
