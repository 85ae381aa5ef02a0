// The workload of every throughput figure: start an order, then claim and complete each step.
import { setTimeout as sleep } from 'node:timers/promises';
import { ENGINE_ACTOR, type Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import { allChores } from '@/lib/installation/chores/all-chores';
import { startChores } from '@/lib/platform/chores/start-chores';
import { query } from '@/lib/platform/db/query';
import { drainOutbox } from '@/lib/collaboration/distribution/drain-outbox';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { activateJobs } from '@/lib/processes/jobs/activate-jobs';
import { completeJob } from '@/lib/processes/jobs/complete-job';
import { activateBody } from '@/lib/processes/jobs/schemas';
import { updateTallies } from '@/lib/oversight/tallies/update-tallies';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { at, ORDER, OUTPUTS, STEP_COUNT } from '../support/fixtures';
import { rateOf, type Runner } from '../support/measure';
import { BOOKING, JOB_TYPE, REVIEW, type Workload } from '../support/realistic';
import type { Served } from './server';

const START = { processId: 'two_steps', variables: ORDER };

const OPEN_TASK = `
  SELECT id FROM (SELECT id, status FROM tasks WHERE instance_id = $1 OFFSET 0) t WHERE status = 'open'`;

/** The peer answers each command with its open items, so neither side pays for a list. */
export const openTaskOf = async (instanceId: string): Promise<string> =>
  at(await query<{ id: string }>(OPEN_TASK, [instanceId])).id;

/** Does the background work that is still owed, which is part of what a task costs. */
export async function settle(): Promise<void> {
  while ((await query('SELECT FROM outbox LIMIT 1')).length > 0) {
    if (!(await drainOutbox())) await sleep(5);
  }
  await updateTallies();
}

async function tasksPerSecond(
  seconds: number,
  clerks: Actor[],
  workOrder: (clerk: Actor) => Promise<void>,
): Promise<number> {
  const orders = await rateOf(
    seconds,
    clerks.length,
    (client) => workOrder(at(clerks, client)),
    settle,
  );
  const unfinished = await query("SELECT FROM instances WHERE status <> 'completed' LIMIT 1");
  if (unfinished.length > 0) throw new Error('An order was left unfinished.');
  return orders * STEP_COUNT;
}

async function workStep(clerk: Actor, instanceId: string, outputs: JsonObject): Promise<void> {
  const id = await openTaskOf(instanceId);
  await runCommand(clerk, id, { type: 'claim' });
  await completeTask(clerk, id, { outputs });
}

/** Does some order's job, and gives that order. */
async function workJob(): Promise<string> {
  for (;;) {
    const [job] = (await activateJobs(activateBody.parse({ type: JOB_TYPE, limit: 1 }))).items;
    if (!job) continue;
    await completeJob(ENGINE_ACTOR, job.id, { leaseId: job.leaseId, outputs: BOOKING });
    return job.instanceId;
  }
}

const ORDERS: Record<Workload, (clerk: Actor) => Promise<void>> = {
  async plain(clerk) {
    const { id } = await startInstance(ENGINE_ACTOR, START);
    for (let step = 0; step < STEP_COUNT; step++) await workStep(clerk, id, OUTPUTS);
  },
  async realistic(clerk) {
    const { id } = await startInstance(ENGINE_ACTOR, { ...START, processId: 'realistic' });
    await workStep(clerk, id, REVIEW);
    await workStep(clerk, await workJob(), OUTPUTS);
  },
};

export const throughLib =
  (clerks: Actor[], workload: Workload = 'plain'): Runner =>
  (seconds) => {
    const stopChores = startChores(allChores);
    return tasksPerSecond(seconds, clerks, ORDERS[workload]).finally(stopChores);
  };

/** With `hasKeys`, each request has an Idempotency-Key, as the browser's do. */
export const overHttp =
  (clerks: Actor[], { call }: Served, hasKeys = false): Runner =>
  (seconds) => {
    const post = (who: string, path: string, body: object): Promise<string> =>
      call(who, 'POST', path, body, hasKeys ? crypto.randomUUID() : undefined);
    return tasksPerSecond(seconds, clerks, async ({ id: clerk }) => {
      const instance = JSON.parse(await post(ENGINE_ACTOR.id, '/instances', START));
      for (let step = 0; step < STEP_COUNT; step++) {
        const id = await openTaskOf(instance.id);
        await post(clerk, `/tasks/${id}/claim`, {});
        await post(clerk, `/tasks/${id}/complete`, { outputs: OUTPUTS });
      }
    });
  };
