import fs from 'node:fs';
import { BasicAuthInterceptor, Client } from 'camunda-external-task-client-js';
import { range } from 'es-toolkit';
import { ENGINE_ACTOR, SYSTEM_ID } from '@/engine/base/actor';
import { subscribe } from '@/examples/camunda-7/worker.mjs';
import { createSystemService } from '@/lib/people/sign-in/prepare-auth';
import { issueToken } from '@/lib/people/sign-in/tokens';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { inDatabase } from '../servers/cluster';
import { serve } from '../servers/server';
import { deployModel, ORDER } from '../support/fixtures';
import { judge } from '../support/report';
import { effort } from '../support/scale';
import type { Section } from './section';

const WARM_UP_JOBS = 1000;
const MEASURED_JOBS = 10_000;

/** The example's worker works off a backlog. Each job ends its instance. */
export const camundaWorker: Section = async ({ cluster }) => {
  const url = await cluster.scratch();
  const measured = effort(MEASURED_JOBS);
  const { token } = await inDatabase(url, async () => {
    await createSystemService();
    await deployModel(fs.readFileSync('examples/camunda-7/payment.bpmn', 'utf8'));
    const start = { processId: 'payment', variables: ORDER };
    await Promise.all(range(WARM_UP_JOBS + measured).map(() => startInstance(ENGINE_ACTOR, start)));
    return issueToken(SYSTEM_ID, 'benchmark', { scopes: ['jobs'] });
  });
  await using server = await serve(url, []);
  const client = new Client({
    baseUrl: `${server.url}/engine-rest`,
    interceptors: new BasicAuthInterceptor({ username: SYSTEM_ID, password: token }),
    // By default it asks for 10 jobs every 300 ms, which no server can raise above 33 a second.
    ...{ maxTasks: 50, maxParallelExecutions: 100, interval: 20 },
  });
  subscribe(client);
  const doneAt: number[] = [];
  await new Promise<void>((resolve, reject) => {
    client.on('poll:error', reject);
    client.on('complete:error', (...told: unknown[]) => reject(told.at(-1)));
    client.on('complete:success', () => {
      if (doneAt.push(performance.now()) === WARM_UP_JOBS + measured) resolve();
    });
  }).finally(() => client.stop());
  const seconds = ((doneAt.at(-1) ?? 0) - (doneAt[WARM_UP_JOBS - 1] ?? 0)) / 1000;
  judge(
    'jobs a second, by a Camunda 7 worker',
    measured / seconds,
    { atLeast: 200 },
    `${measured} jobs`,
  );
};
