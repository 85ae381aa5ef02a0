import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { removeSocket, withShortPath } from './sockets';

const LOCK_NAME = /^lock-[\da-f]+\.sock$/;

export class FolderInUse extends OperatorError {}

/**
 * Keeps other processes out of `folder` until the returned function is called or this one dies.
 * The lock is a listening socket, which the kernel closes however its process ends. Each process
 * listens before it looks for others, so of two that start together at least one sees the other.
 */
export function lockFolder(folder: string): Promise<() => Promise<void>> {
  const ownName = `lock-${randomBytes(6).toString('hex')}.sock`;
  const server = net.createServer((socket) => socket.destroy()).unref();
  const unlock = async (): Promise<void> => {
    server.close();
    await removeSocket(path.join(folder, ownName));
  };
  return withShortPath(folder, async (link) => {
    await once(server.listen(path.join(link, ownName)), 'listening');
    const others = (await readdir(folder)).filter(
      (name) => LOCK_NAME.test(name) && name !== ownName,
    );
    for (const name of others) {
      if (await isHeld(path.join(link, name))) {
        await unlock();
        throw new FolderInUse(
          `Another Baton process is using ${folder}. Stop it, or set another DATA_DIR.`,
        );
      }
      await removeSocket(path.join(folder, name));
    }
    return unlock;
  });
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
