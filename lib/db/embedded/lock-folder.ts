import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, rm, symlink } from 'node:fs/promises';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { OperatorError } from '@/lib/operations/operator-error';

const LOCK_NAME = /^lock-[\da-f]+\.sock$/;

export class FolderInUse extends OperatorError {}

/**
 * Keeps other processes out of `folder` until the returned function is called or this one dies.
 * The lock is a listening socket, which the kernel closes however its process ends. Each process
 * listens before it looks for others, so of two that start together at least one sees the other.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const id = randomBytes(6).toString('hex');
  const ownName = `lock-${id}.sock`;
  const server = net.createServer((socket) => socket.destroy()).unref();
  const unlock = async (): Promise<void> => {
    server.close();
    await rm(path.join(folder, ownName), { force: true });
  };
  // A socket's path may have only about 100 bytes.
  const shortcut = path.join(tmpdir(), `baton-${id}`);
  await symlink(path.resolve(folder), shortcut);
  try {
    await once(server.listen(path.join(shortcut, ownName)), 'listening');
    const others = (await readdir(folder)).filter(
      (name) => LOCK_NAME.test(name) && name !== ownName,
    );
    for (const name of others) {
      if (await isHeld(path.join(shortcut, name))) {
        throw new FolderInUse(
          `Another Baton process is using ${folder}. Stop it, or set another DATA_DIR.`,
        );
      }
      await rm(path.join(folder, name), { force: true });
    }
    return unlock;
  } catch (error) {
    await unlock();
    throw error;
  } finally {
    await rm(shortcut);
  }
}

async function isHeld(lock: string): Promise<boolean> {
  const socket = net.connect(lock);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}
