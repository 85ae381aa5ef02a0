import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, launch } from '../../testing/run-baton';

const mongodIn = (installed: string): string => path.join(installed, 'mongodb/bin/mongod');

export const hasPeer = (installed: string): boolean =>
  [mongodIn(installed), path.join(installed, 'node_modules/bpmn-server')].every(fs.existsSync);

/** The tasks a second of bpmn-server, on a MongoDB that lasts as long as the measurement. */
export async function measurePeer(installed: string): Promise<number> {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'baton-peer-'));
  const port = await freePort();
  const listening = ['--bind_ip', '127.0.0.1', '--port', port, '--nounixsocket'];
  const mongod = launch(mongodIn(installed), ['--dbpath', folder, '--quiet', ...listening], {});
  const stop = (): boolean => mongod.child.kill();
  process.once('exit', stop);
  try {
    while (!mongod.printed.stdout.includes('Waiting for connections')) {
      if (await Promise.race([mongod.ended, sleep(100)]))
        throw new Error(`MongoDB did not start:\n${mongod.printed.stdout}${mongod.printed.stderr}`);
    }
    const args = ['--import=tsx', 'scripts/bench/peer/work-peer.ts', installed, folder, port];
    const { code, stdout, stderr } = await launch(process.execPath, args, {}).ended;
    if (code !== 0) throw new Error(`The peer failed:\n${stdout}${stderr}`);
    return Number(stdout.split('\n').at(-1));
  } finally {
    stop();
    await mongod.ended;
    fs.rmSync(folder, { recursive: true });
  }
}
