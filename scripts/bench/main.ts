import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Argument, program } from 'commander';
import { claims } from './sections/claims';
import { embedded } from './sections/embedded';
import { expressions } from './sections/expressions';
import { inbox } from './sections/inbox';
import { javascript } from './sections/javascript';
import { lists } from './sections/lists';
import { memory } from './sections/memory';
import { multiInstance } from './sections/multi-instance';
import { oversight } from './sections/oversight';
import type { Section } from './sections/section';
import { streams } from './sections/streams';
import { throughput } from './sections/throughput';
import { Cluster } from './servers/cluster';
import { progress } from './support/measure';
import { printSummary } from './support/report';

const SECTIONS: Record<string, Section> = {
  ...{ throughput, claims, 'multi-instance': multiInstance, embedded, javascript },
  ...{ inbox, lists, oversight, streams, memory, expressions },
};

program
  .name('npm run bench --')
  .addArgument(new Argument('[sections...]', 'all by default').choices(Object.keys(SECTIONS)))
  .option('--keep <folder>', 'keep the data sets in this folder, and use those that it has')
  .option('--peer <folder>', 'where bpmn-server and MongoDB are installed')
  .parse();
const { keep, peer } = program.opts<{ keep?: string; peer?: string }>();

const folder = keep ? path.resolve(keep) : fs.mkdtempSync(path.join(os.tmpdir(), 'baton-bench-'));
// When root runs this, PostgreSQL runs as another user.
if (!keep) fs.chmodSync(folder, 0o755);
const cluster = new Cluster(folder);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
process.once('exit', () => {
  cluster.stop({ keepData: Boolean(keep) });
  if (!keep) fs.rmSync(folder, { recursive: true });
});

const [postgres] = await cluster.ask<{ server: string }>(
  "SELECT current_setting('server_version') || ', fsync ' || current_setting('fsync') AS server",
);
console.log(
  `${os.availableParallelism()} × ${os.cpus()[0]?.model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB, Node ${process.version}, PostgreSQL ${postgres?.server}`,
);

for (const name of program.args.length ? program.args : Object.keys(SECTIONS)) {
  // Otherwise one section would pay for writing out the pages of the one before.
  await cluster.ask('CHECKPOINT');
  progress(`${name} (load average ${os.loadavg()[0]?.toFixed(1)})`);
  await SECTIONS[name]?.({ cluster, peer: peer && path.resolve(peer) });
}
await cluster.ask('CHECKPOINT');
printSummary();
