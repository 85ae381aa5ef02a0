import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, launch } from '../../testing/run-baton';
import type { Runner } from '../support/measure';
import type { Workload } from '../support/realistic';

const mongodIn = (installed: string): string => path.join(installed, 'mongodb/bin/mongod');

export const hasPeer = (installed: string): boolean =>
  [mongodIn(installed), path.join(installed, 'node_modules/bpmn-server')].every(fs.existsSync);

export interface Peer extends AsyncDisposable {
  runner(workload: Workload): Runner;
}

/** bpmn-server, on a MongoDB of its own. */
export async function startPeer(installed: string): Promise<Peer> {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'baton-peer-'));
  const port = await freePort();
  const listening = ['--bind_ip', '127.0.0.1', '--port', port, '--nounixsocket'];
  const mongod = launch(mongodIn(installed), ['--dbpath', folder, '--quiet', ...listening], {});
  process.once('exit', () => mongod.child.kill());
  while (!mongod.printed.stdout.includes('Waiting for connections')) {
    if (await Promise.race([mongod.ended, sleep(100)]))
      throw new Error(`MongoDB did not start:\n${mongod.printed.stdout}${mongod.printed.stderr}`);
  }
  const worker = fork('scripts/bench/peer/work-peer.ts', [installed, folder, port], {
    execArgv: ['--import=tsx'],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = once(worker, 'exit');

  return {
    runner: (workload) => async (seconds) => {
      worker.send({ workload, seconds });
      const answer = await Promise.race([once(worker, 'message'), ended.then(() => null)]);
      if (!answer) throw new Error('The peer failed.');
      return answer[0];
    },
    async [Symbol.asyncDispose](): Promise<void> {
      worker.kill();
      mongod.child.kill();
      await Promise.all([ended, mongod.ended]);
      fs.rmSync(folder, { recursive: true });
    },
  };
}
