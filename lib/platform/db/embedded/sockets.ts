import { unlink } from 'node:fs/promises';

/**
 * Not `rm`, which looks at the file first. While the last file that Node looked at is a socket, its
 * `realpath` skips links, and Next's next import through one gives a broken second copy of `pg`.
 */
export async function removeSocket(file: string): Promise<void> {
  await unlink(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
}
