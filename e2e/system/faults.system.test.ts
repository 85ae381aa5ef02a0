import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { file } from '@/engine/runtime/testing/draw';
import { assign, sub, task, times } from '@/engine/runtime/testing/shapes';
import {
  createPerson,
  deployFiles,
  httpApi,
  openTasks,
  startLine,
} from '@/scripts/testing/http-api';
import { loseAnswers } from './testing/lose-answers';
import {
  DATABASES,
  embeddedDatabase,
  postgresServer,
  scratchFolder,
  serverForTest,
} from './testing/resources';
import { startWorkload } from './testing/workload';

// `npm run soak` raises this.
const KILLS = Number(process.env.KILLS ?? 4);

const health = async ({ url }: { url: string }, path = '') =>
  (await fetch(`${url}/api/health${path}`)).status;

describe.each(Object.entries(DATABASES))('on the %s database', (_, createDatabase) => {
  test(`O9 kill -9, ${KILLS} times, loses no acknowledged command and repeats none`, async () => {
    let server = await serverForTest(await createDatabase());
    const workload = await startWorkload([server]);
    for (let kill = 0; kill < KILLS; kill++) {
      await workload.advance('acknowledged', 5 + (kill % 7));
      await server.stop('SIGKILL');
      server = await serverForTest(server.variables);
    }
    await workload.verify();
  });

  test('requests repeated after lost answers take effect once, even after a crash', async () => {
    const server = await serverForTest(await createDatabase());
    const workload = await startWorkload([server], await loseAnswers(server));
    await workload.advance('retried', 40);
    await workload.verify();

    const admin = httpApi(server.url, server.adminToken);
    const ann = await createPerson(admin);
    const { instance, task } = await startLine(admin, [
      { id: 'first', assignee: ann.id },
      { id: 'second' },
    ]);
    const key = { 'idempotency-key': 'completion' };

    const headers = { ...key, authorization: `Bearer ${ann.api.token}` };
    const lost = http
      .request(`${server.url}/api/v1/tasks/${task.id}/complete`, { method: 'POST', headers })
      .end();
    await once(lost, 'response');
    lost.destroy();
    await server.stop('SIGKILL');
    await serverForTest(server.variables);

    expect(await ann.api.post(`/tasks/${task.id}/complete`, undefined, key)).toMatchObject({
      status: 'completed',
    });
    expect(await openTasks(admin, instance)).toMatchObject([{ elementId: 'second' }]);
  });
});

test('the server rides out PostgreSQL crashing, and its connections being cut mid-transaction', async () => {
  const postgres = postgresServer();
  const server = await serverForTest(postgres.variables);
  const workload = await startWorkload([server]);

  let cutInTransaction = 0;
  for (let round = 0; round < 100 && cutInTransaction < 10; round++) {
    await workload.advance('acknowledged', 3);
    const cut = await postgres.query(`
      SELECT backend_xid, pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE 'baton%'`);
    cutInTransaction += cut.filter((connection) => connection.backend_xid).length;
  }
  expect(cutInTransaction).toBeGreaterThan(0);

  for (let round = 0; round < 3; round++) {
    await workload.advance('acknowledged', 10);
    postgres.crash();
    await workload.advance('retried', 4);
    expect([await health(server), await health(server, '/live')]).toEqual([503, 200]);
    postgres.start();
  }
  await workload.verify();
  expect(await health(server)).toBe(200);
});

test('queued work that kills its node three times becomes one incident, and a retry resumes it', async () => {
  const postgres = postgresServer();
  const deadly = { NODE_OPTIONS: '--import=./e2e/system/testing/deadly-value.js' };
  let server = await serverForTest({ ...postgres.variables, ...deadly });
  const admin = httpApi(server.url, server.adminToken);
  const assignee = '=if loopCounter = 700 then "dead" + "ly" else "ann"';
  const a = task(times('700'), assign({ assignee }));
  await deployFiles(admin, { 'p.bpmn': file('start -> a', { a }) });
  const { id } = await admin.post('/instances', { processId: 'p' });
  const expireLeases = () => postgres.query("UPDATE work_queue SET run_at = 'epoch'");
  for (let death = 1; death <= 3; death++) {
    await server.ended;
    server = await serverForTest(server.variables);
    await expireLeases();
  }
  const incidents = async () => (await admin.get(`/instances/${id}`)).incidents;
  await expect
    .poll(incidents, { timeout: 20_000 })
    .toMatchObject([{ message: expect.stringContaining('3 times') }]);

  await server.stop();
  await serverForTest({ ...server.variables, NODE_OPTIONS: '' });
  await admin.post(`/incidents/${(await incidents())[0].id}/retry`);
  await expect
    .poll(() => postgres.query('SELECT count(*)::int FROM tasks'), { timeout: 20_000 })
    .toEqual([{ count: 700 }]);
});

test('a long loop is migrated and moved on a thread', async () => {
  const postgres = postgresServer();
  const server = await serverForTest(postgres.variables);
  const admin = httpApi(server.url, server.adminToken);
  const deploy = (first: string) =>
    deployFiles(admin, {
      'p.bpmn': file('start -> each', { each: sub(`start2 -> ${first} -> z`, {}, times('1100')) }),
    });
  const open = () =>
    postgres.query("SELECT element_id, count(*)::int FROM tasks WHERE status = 'open' GROUP BY 1");
  await deploy('a');
  const { id } = await admin.post('/instances', { processId: 'p' });
  await expect.poll(open, { timeout: 30_000 }).toEqual([{ element_id: 'a', count: 1100 }]);
  await deploy('b');
  await expect(admin.post(`/instances/${id}/migrate`, { version: 2 })).rejects.toMatchObject({
    problem: { code: 'invalid_migration', errors: [{ elementId: 'a' }] },
  });
  await admin.post(`/instances/${id}/migrate`, { version: 2, mapping: { a: 'b' } });
  expect(await open()).toEqual([{ element_id: 'b', count: 1100 }]);
  await admin.post(`/instances/${id}/move`, { from: 'b', to: 'z' });
  await expect.poll(open, { timeout: 30_000 }).toEqual([{ element_id: 'z', count: 1100 }]);
});

test('the server rides out a full disk under the embedded database', async () => {
  const FULL_DISK_SWITCH = path.join(scratchFolder(), 'full');
  const NODE_OPTIONS = '--import=./e2e/system/testing/full-disk.js';
  const server = await serverForTest({
    ...(await embeddedDatabase()),
    FULL_DISK_SWITCH,
    NODE_OPTIONS,
  });
  const workload = await startWorkload([server]);
  for (let round = 0; round < 3; round++) {
    await workload.advance('acknowledged', 10);
    fs.writeFileSync(FULL_DISK_SWITCH, '');
    await workload.advance('retried', 12);
    // A write that can't reach the log crashes the database, but one that can't grow a table leaves
    // it up for reads. So readiness may be either, and it is the write that must be refused.
    const write = httpApi(server.url, server.adminToken).put(`/groups/g${round}`, { name: 'G' });
    await expect(write).rejects.toMatchObject({ problem: { status: 503 } });
    fs.rmSync(FULL_DISK_SWITCH);
  }
  await workload.verify();
  expect(await health(server)).toBe(200);
});
