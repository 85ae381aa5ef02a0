import { randomBytes } from 'node:crypto';
import { rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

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
