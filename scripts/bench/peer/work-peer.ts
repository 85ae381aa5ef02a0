// Runs in a process of its own, because bpmn-server takes over uncaught exceptions and the console.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { CLIENTS, ORDER, OUTPUTS, STEP_COUNT, TWO_STEPS } from '../support/fixtures';
import { rateOf } from '../support/measure';
import { BOOKING, JOB_TYPE, REALISTIC_FOR_PEER, REVIEW, type Workload } from '../support/realistic';

interface Execution {
  instance: { status: string; data: object };
  getItems(): { id: string; status: string; type: string }[];
}

const [installed, folder, port] = process.argv.slice(2) as [string, string, string];
const peer = createRequire(path.join(installed, 'package.json'))('bpmn-server');
process.removeAllListeners('uncaughtException');

fs.writeFileSync(path.join(folder, 'two_steps.bpmn'), TWO_STEPS);
fs.writeFileSync(path.join(folder, 'realistic.bpmn'), REALISTIC_FOR_PEER);
const configuration = new peer.Configuration({
  ...peer.defaultConfiguration,
  definitionsPath: `${folder}/`,
  // By default it makes every timer fire after a second.
  timers: { ...peer.defaultConfiguration.timers, forceTimersDelay: 0 },
  database: {
    MongoDB: {
      db_url: `mongodb://127.0.0.1:${port}?retryWrites=true&w=majority`,
      db: 'bench',
      Instance_collection: 'instances',
      Locks_collection: 'locks',
      Archive_collection: 'archives',
    },
  },
});
const logger = new peer.Logger({ toConsole: false });
const { engine, dataStore, appDelegate } = new peer.BPMNServer(configuration, logger, {
  cron: false,
});
await dataStore.install();
appDelegate[JOB_TYPE] = (_: unknown, { instance }: Execution): object => {
  Object.assign(instance.data, BOOKING);
  return BOOKING;
};

async function workOrder(client: number, workload: Workload): Promise<void> {
  const clerk = `clerk-${client}`;
  const isPlain = workload === 'plain';
  let execution: Execution = await engine.start(isPlain ? 'two_steps' : 'realistic', { ...ORDER });
  for (let step = 0; step < STEP_COUNT; step++) {
    const open = execution
      .getItems()
      .find(({ status, type }) => status === 'wait' && type === 'bpmn:UserTask');
    const item = { 'items.id': open?.id };
    // `assign` returns before it has saved, and that write would race with the next.
    await (
      await engine.assign(item, {}, { assignee: clerk }, clerk)
    ).worker;
    execution = await engine.invoke(item, { ...(isPlain || step > 0 ? OUTPUTS : REVIEW) }, clerk);
  }
  if (execution.instance.status !== 'end') throw new Error('An order was left unfinished.');
  if (!isPlain && !('booking' in execution.instance.data))
    throw new Error('An order was not booked.');
  // It keeps every line in memory.
  logger.clear();
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ workload, seconds }: { workload: Workload; seconds: number }) => {
  process.send?.(
    STEP_COUNT * (await rateOf(seconds, CLIENTS, (client) => workOrder(client, workload))),
  );
});
