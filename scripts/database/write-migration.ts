import { mkdirSync, writeFileSync } from 'node:fs';
import { snakeCase } from 'es-toolkit';
import { DateTime } from 'luxon';
import { diffSchema } from './diff-schema';

const name = snakeCase(process.argv.slice(2).join(' '));
if (!name) {
  console.error('Name the migration: npm run migration -- NAME');
  process.exit(2);
}

const sql = await diffSchema();
const folder = `prisma/migrations/${DateTime.utc().toFormat('yyyyMMddHHmmss')}_${name}`;
mkdirSync(folder);
writeFileSync(`${folder}/migration.sql`, sql ?? '');
console.log(`Wrote ${folder}/migration.sql${sql ? '' : ', empty: the schema has not changed'}.`);
