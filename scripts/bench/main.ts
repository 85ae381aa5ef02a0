import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Argument, program } from 'commander';
import { camundaWorker } from './sections/camunda-worker';
import { churn } from './sections/churn';
import { claims } from './sections/claims';
import { embedded } from './sections/embedded';
import { expressions } from './sections/expressions';
import { fields } from './sections/fields';
import { inbox } from './sections/inbox';
import { javascript } from './sections/javascript';
import { lists } from './sections/lists';
import { memory } from './sections/memory';
import { migration } from './sections/migration';
import { multiInstance } from './sections/multi-instance';
import { oversight } from './sections/oversight';
import type { Section } from './sections/section';
import { streams } from './sections/streams';
import { teams } from './sections/teams';
import { throughput } from './sections/throughput';
import { Cluster } from './servers/cluster';
import { progress } from './support/measure';
import { printSummary } from './support/report';
import { scale } from './support/scale';

const seed: Section = async ({ cluster }) => {
  await cluster.backlog('small');
  await cluster.backlog('large');
};

const SECTIONS: Record<string, Section> = {
  ...{ throughput, claims, 'multi-instance': multiInstance, embedded, javascript, expressions },
  migration,
  'camunda-worker': camundaWorker,
  ...{ seed, inbox, lists, oversight, teams, streams, memory },
  // Last, because they change the large data set.
  fields,
  churn,
};

program
  .name('npm run bench --')
  .addArgument(new Argument('[sections...]', 'all by default').choices(Object.keys(SECTIONS)))
  .option('--keep <folder>', 'keep the data sets in this folder, and use those that it has')
  .option('--peer <folder>', 'where bpmn-server and MongoDB are installed')
  .option('--size <tasks>', 'open tasks in the large data set', Number, scale.size)
  .option('--brief', 'take a tenth of the samples, to see that it runs', false)
  .parse();
const { keep, peer, size, brief } = program.opts<{
  keep?: string;
  peer?: string;
  size: number;
  brief: boolean;
}>();
if (!Number.isInteger(size / 1000) || size < 10_000)
  program.error('--size takes whole thousands, from 10000.');
Object.assign(scale, { size, isBrief: brief });

const folder = keep ? path.resolve(keep) : fs.mkdtempSync(path.join(os.tmpdir(), 'baton-bench-'));
// When root runs this, PostgreSQL runs as another user.
if (!keep) fs.chmodSync(folder, 0o755);
const cluster = new Cluster(folder);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
process.once('exit', () => {
  cluster.stop({ keepData: Boolean(keep) });
  if (!keep) fs.rmSync(folder, { recursive: true });
});

// In case a kept cluster was stopped in the peer's turn.
await cluster.idleDuring(async () => {});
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
  // One section's failure should not cost the figures of the others.
  await SECTIONS[name]?.({ cluster, peer: peer && path.resolve(peer) }).catch((error) => {
    console.error(`${name} FAILED:`, error);
    process.exitCode = 1;
  });
}
progress('done');
await cluster.ask('CHECKPOINT');
printSummary();
