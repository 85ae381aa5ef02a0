import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { flush } from './start-pglite';

/** PGlite's minor version: it cannot open the files of another. */
export const CLUSTER_FORMAT = '0.6';
const FORMAT_FILE = 'BATON_FORMAT';

/** Makes PostgreSQL's files if there are none, and refuses those that it could not read. */
export async function prepareCluster(folder: string): Promise<void> {
  if (!fs.existsSync(folder)) return createCluster(folder);
  const marker = path.join(folder, FORMAT_FILE);
  if (!fs.existsSync(marker)) {
    throw new OperatorError(`${folder} is not a Baton database. Set another DATA_DIR.`);
  }
  const format = fs.readFileSync(marker, 'utf8').trim();
  if (format !== CLUSTER_FORMAT) {
    throw new OperatorError(
      `${folder} has format ${format}, and this version of Baton reads ${CLUSTER_FORMAT}. Nothing was changed: run \`baton backup\` with the version that wrote it, then \`baton restore\` into a new DATA_DIR.`,
    );
  }
}

/** Made beside its place and then moved in, so that a crash cannot leave half a database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  const pglite = await PGlite.create(draft);
  await pglite.close();
  fs.writeFileSync(path.join(draft, FORMAT_FILE), CLUSTER_FORMAT);
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' })) {
    flush(path.join(draft, name));
  }
  fs.renameSync(draft, folder);
  flush(path.dirname(folder));
}
