import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { noop } from 'es-toolkit';
import type { Progress } from '@/lib/installation/backup/format';
import { removeSocket, withShortPath } from '@/lib/platform/db/embedded/sockets';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { perform, type OperationName } from './operations';

// Only one process can open the embedded database, so while the server runs, the command line asks
// it through a socket in DATA_DIR. Whoever may use that socket could read the files beside it anyway.

const NAME = 'control.sock';

interface Call {
  name: OperationName;
  input: unknown;
}
type Reply = { done: number; total: number } | { output: unknown } | { error: string };

/** The caller must hold the folder's lock. Answers with a function that closes the socket. */
export async function openControlSocket(dataDir: string): Promise<() => Promise<void>> {
  const file = path.join(dataDir, NAME);
  const server = net.createServer({ allowHalfOpen: true }, answer);
  await removeSocket(file);
  await withShortPath(dataDir, (link) => once(server.listen(path.join(link, NAME)), 'listening'));
  await chmod(file, 0o600);
  return async () => {
    await once(server.close(), 'close');
    await removeSocket(file);
  };
}

async function answer(socket: net.Socket): Promise<void> {
  const reply = (message: Reply): void => void socket.write(`${JSON.stringify(message)}\n`);
  socket.on('error', noop);
  try {
    const { name, input } = (await json(socket.iterator({ destroyOnReturn: false }))) as Call;
    reply({ output: await perform(name, input, (done, total) => reply({ done, total })) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
  socket.end();
}

export async function askServer(
  dataDir: string,
  call: Call,
  onProgress: Progress,
): Promise<unknown> {
  const socket = new net.Socket();
  await withShortPath(dataDir, (link) =>
    once(socket.connect(path.join(link, NAME)), 'connect'),
  ).catch(() => {
    throw new OperatorError(
      `Another Baton process is busy with ${dataDir}. Try again when it is ready.`,
    );
  });
  socket.end(JSON.stringify(call));
  for await (const line of createInterface({ input: socket })) {
    const reply: Reply = JSON.parse(line);
    if ('output' in reply) return reply.output;
    if ('error' in reply) throw new OperatorError(reply.error);
    onProgress(reply.done, reply.total);
  }
  throw new OperatorError('The server stopped before it had finished. Try again.');
}
