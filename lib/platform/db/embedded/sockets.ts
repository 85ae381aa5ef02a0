import { randomBytes } from 'node:crypto';
import { rm, symlink, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

/**
 * Not `rm`, which looks at the file first. While the last file that Node looked at is a socket, its
 * `realpath` skips links, and Next's next import through one gives a broken second copy of `pg`.
 */
export async function removeSocket(file: string): Promise<void> {
  await unlink(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
}

/** Lends `work` a short link to `folder`, because a socket's path may have only about 100 bytes. */
export async function withShortPath<Value>(
  folder: string,
  work: (link: string) => Promise<Value>,
): Promise<Value> {
  const link = path.join(tmpdir(), `baton-${randomBytes(6).toString('hex')}`);
  await symlink(path.resolve(folder), link);
  try {
    return await work(link);
  } finally {
    await rm(link);
  }
}
