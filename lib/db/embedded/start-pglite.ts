import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';

const extensions = { pg_trgm };

const startParams = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...['-c', 'wal_sync_method=fsync'],
];

/** The part of Emscripten's bridge to Node's files that we complete. */
interface NodeFiles {
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

/** Starts PostgreSQL in this process, with commits that reach the disk. */
export async function startPglite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await createCluster(folder);
  const pglite = await PGlite.create(folder, { extensions, startParams });
  // Emscripten answers fsync with success and does nothing, unless the file system has its own.
  const files = (pglite.Module as unknown as { NODEFS: NodeFiles }).NODEFS;
  files.stream_ops.fsync = ({ nfd, node }) => {
    files.tryFSOperation(() =>
      nfd === undefined ? flush(files.realPath(node)) : fs.fsyncSync(nfd),
    );
    return 0;
  };
  return pglite;
}

/** Made beside its place and then moved in, so that a crash cannot leave half a database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  const pglite = await PGlite.create(draft, { extensions });
  await pglite.close();
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' })) {
    flush(path.join(draft, name));
  }
  fs.renameSync(draft, folder);
  flush(path.dirname(folder));
}

function flush(file: string): void {
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
