// A batch that migrates 10,000 cases: against starting them, and what it costs the node and the inbox.
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from 'es-toolkit';
import { ENGINE_ACTOR } from '@/engine/base/actor';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { inDatabase } from '../servers/cluster';
import { gettingInbox, spreadOf } from '../servers/probes';
import { serve, type Served } from '../servers/server';
import { settle } from '../servers/work-orders';
import { CLIENTS, deployModel, hireClerks, ORDER, TWO_STEPS } from '../support/fixtures';
import { p95, sample, time } from '../support/measure';
import { judge, megabytes, perSecond } from '../support/report';
import { effort } from '../support/scale';
import type { Section } from './section';

const processId = 'two_steps';
const CLERK = 'clerk-0';
const POLL_MS = 100;

/** Through lib, which is quicker than over HTTP. Gives the rate. */
async function startCases(count: number): Promise<number> {
  const numbers = range(count).values();
  const work = async (): Promise<void> => {
    for (const n of numbers)
      await startInstance(ENGINE_ACTOR, { processId, businessKey: `PO-${n}`, variables: ORDER });
  };
  return (1000 * count) / (await time(() => Promise.all(range(CLIENTS).map(work))));
}

/** The waiting step has another id in each version, so every task's row is rewritten. Gives the rate. */
async function migrateAll(
  server: Served,
  version: 1 | 2,
  meanwhile: () => Promise<unknown>,
): Promise<number> {
  const mapping = version === 2 ? { check: 'verify' } : { verify: 'check' };
  const body = { command: 'migrate', version, mapping, filter: { processId } };
  let batch = JSON.parse(await server.call('system', 'POST', '/batches', body));
  while (batch.status === 'running') {
    await meanwhile();
    batch = JSON.parse(await server.get('system', `/batches/${batch.id}`));
  }
  if (batch.done !== batch.total) throw new Error(`${batch.failed} cases were not migrated.`);
  return (1000 * batch.total) / (Date.parse(batch.endedAt) - Date.parse(batch.createdAt));
}

export const migration: Section = async ({ cluster }) => {
  const count = effort(10_000);
  const url = await cluster.scratch();
  let starting = 0;
  await inDatabase(url, async () => {
    await hireClerks();
    starting = await startCases(count);
    await deployModel(TWO_STEPS.replaceAll('"check"', '"verify"'));
    await settle();
  });
  await using server = await serve(url, [CLERK]);
  const inbox = gettingInbox(server, CLERK);

  // The first pass warms the node up, and shows whether its memory follows the batch.
  const resident: number[] = [];
  await migrateAll(server, 2, async () => {
    await sleep(POLL_MS);
    resident.push(await server.residentBytes());
  });
  const [early, peak] = [
    Math.max(...resident.slice(0, Math.ceil(resident.length / 4))),
    Math.max(...resident),
  ];
  judge(
    'peak memory against the first quarter',
    peak / early,
    { atMost: 1.25 },
    `${megabytes(peak)} against ${megabytes(early)}`,
  );

  const migrating = await migrateAll(server, 1, () => sleep(POLL_MS));
  judge(
    'migrating against starting',
    migrating / starting,
    { atLeast: 1 },
    `${count} cases: ${perSecond(migrating)} against ${perSecond(starting)}`,
  );

  const { quiet } = await sample({ quiet: inbox }, 1000);
  const busy: number[] = [];
  await migrateAll(server, 2, async () => {
    for (let run = 0; run < 10; run++) busy.push(await inbox());
  });
  judge(
    'the inbox meanwhile',
    p95(busy) / p95(quiet),
    { atMost: 2 },
    `${spreadOf(busy)}; quiet: ${spreadOf(quiet)}`,
  );
};
