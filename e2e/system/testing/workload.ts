import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { countBy, range } from 'es-toolkit';
import { expect, onTestFinished, vi } from 'vitest';
import { lineModel } from '@/lib/testing/line-model';
import {
  createPerson,
  deployFiles,
  httpApi,
  openTasks,
  unique,
  type HttpApi,
} from '@/scripts/testing/http-api';
import type { Server } from '@/scripts/testing/run-baton';
import { receiveWebhooks } from './webhook-receiver';

const STEPS = ['first', 'second'];
const WORKERS = 4;
const PATIENCE_MS = 120_000;

/**
 * People who start, claim and complete without pause, as careful clients do: a request with no
 * answer, or a 503, is sent again with the same key, to the next node. Any other refusal fails the
 * test, and a lost or repeated command would soon cause one.
 */
export async function startWorkload(nodes: Server[], proxyUrl?: string) {
  const admin = httpApi(nodes[0].url, nodes[0].adminToken);
  const processId = unique('process');
  await deployFiles(
    admin,
    lineModel(
      processId,
      STEPS.map((id) => ({ id })),
    ),
  );
  const people = await Promise.all(range(WORKERS).map(() => createPerson(admin)));
  const received = await receiveWebhooks(admin);
  const instances: { id: string; worker: string }[] = [];
  const tally = { acknowledged: 0, retried: 0 };
  let state: 'working' | 'finishing' | 'abandoned' = 'working';
  let turn = 0;
  onTestFinished(() => void (state = 'abandoned'));

  async function persist(
    token: string,
    request: (api: HttpApi, key: Record<string, string>) => Promise<any>,
  ) {
    const key = { 'idempotency-key': randomUUID() };
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
      try {
        return await request(httpApi(proxyUrl ?? nodes[turn++ % nodes.length].url, token), key);
      } catch (error: any) {
        const isPassing = !error.problem || [429, 503].includes(error.problem.status);
        if (!isPassing || state === 'abandoned' || Date.now() > deadline) throw error;
        tally.retried++;
      }
    }
  }
  const read = (path: string) => persist(admin.token, (api) => api.get(path));
  async function command(token: string, path: string, body?: object) {
    const answer = await persist(token, (api, key) => api.post(path, body, key));
    tally.acknowledged++;
    return answer;
  }

  const working = Promise.all(
    people.map(async ({ id: worker, api: { token } }) => {
      while (state === 'working') {
        const instance = await command(admin.token, '/instances', { processId });
        instances.push({ id: instance.id, worker });
        for (const elementId of STEPS) {
          const tasks = await persist(admin.token, (api) => openTasks(api, instance));
          expect(tasks).toMatchObject([{ elementId, holder: null }]);
          await command(token, `/tasks/${tasks[0].id}/claim`);
          await command(token, `/tasks/${tasks[0].id}/complete`, {
            outputs: { [elementId]: worker },
          });
        }
      }
    }),
  );
  working.catch(() => {});

  /** Waits until `counter` has risen by `more`, or a worker has failed. */
  function advance(counter: keyof typeof tally, more: number) {
    const target = tally[counter] + more;
    return Promise.race([
      working,
      vi.waitUntil(() => tally[counter] >= target, { timeout: PATIENCE_MS, interval: 5 }),
    ]);
  }

  /** Lets every instance finish, then checks that each command took effect once and was distributed. */
  async function verify() {
    state = 'finishing';
    await working;
    expect((await read(`/tasks?view=all&status=open&processId=${processId}`)).items).toEqual([]);
    const expected: string[] = [];
    for (const { id, worker } of instances) {
      expect(await read(`/instances/${id}`)).toMatchObject({
        status: 'completed',
        variables: { first: worker, second: worker },
      });
      const { items: tasks } = await read(`/tasks?view=all&status=completed&instanceId=${id}`);
      expect(tasks).toHaveLength(STEPS.length);
      for (const task of tasks) {
        expected.push(`task.distributed ${task.id}`, `task.withdrawn ${task.id}`);
        const { items: facts } = await read(`/tasks/${task.id}/history`);
        expect(countBy(facts, (fact: any) => fact.type)).toEqual({
          announced: 1,
          claimed: 1,
          completed: 1,
        });
      }
    }
    // Those that a dead node had leased come when the lease ends.
    await vi.waitFor(() => expect(received).toEqual(new Set(expected)), PATIENCE_MS);
    expect(tally.retried, 'requests that met a fault').toBeGreaterThan(0);
  }
  return { advance, verify };
}
