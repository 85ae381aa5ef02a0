// Runs in a process of its own, because bpmn-server takes over uncaught exceptions and the console.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { CLIENTS, ORDER, OUTPUTS, STEP_COUNT, TWO_STEPS } from '../support/fixtures';
import { rateOf } from '../support/measure';

interface Execution {
  instance: { status: string };
  getItems(): { id: string; status: string }[];
}

const [installed, folder, port] = process.argv.slice(2) as [string, string, string];
const peer = createRequire(path.join(installed, 'package.json'))('bpmn-server');
process.removeAllListeners('uncaughtException');

fs.writeFileSync(path.join(folder, 'two_steps.bpmn'), TWO_STEPS);
const configuration = new peer.Configuration({
  ...peer.defaultConfiguration,
  definitionsPath: `${folder}/`,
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
const { engine, dataStore } = new peer.BPMNServer(configuration, logger, { cron: false });
await dataStore.install();

async function workOrder(client: number): Promise<void> {
  const clerk = `clerk-${client}`;
  let execution: Execution = await engine.start('two_steps', { ...ORDER });
  for (let step = 0; step < STEP_COUNT; step++) {
    const item = { 'items.id': execution.getItems().find(({ status }) => status === 'wait')?.id };
    // `assign` returns before it has saved, and that write would race with the next.
    await (
      await engine.assign(item, {}, { assignee: clerk }, clerk)
    ).worker;
    execution = await engine.invoke(item, { ...OUTPUTS }, clerk);
  }
  if (execution.instance.status !== 'end') throw new Error('An order was left unfinished.');
  // It keeps every line in memory.
  logger.clear();
}

process.on('disconnect', () => process.exit());
process.on('message', async (seconds: number) => {
  process.send?.(STEP_COUNT * (await rateOf(seconds, CLIENTS, workOrder)));
});
