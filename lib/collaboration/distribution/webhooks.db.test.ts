import type { ServerResponse } from 'node:http';
import { Webhook } from 'standardwebhooks';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { reopenDatabase } from '@/lib/platform/db/testing/test-database';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';
import { passTime, setTime } from '@/lib/testing/time';
import { BACK_OFF_SECONDS } from './attempt-delivery';
import { startDeliveries } from './deliver';
import { drainOutbox } from './drain-outbox';
import { deliverAll } from './testing/deliver-all';
import { webhookReceiver } from './testing/receivers';
import { declareFields } from '@/lib/processes/testing/fields';

/** The receiver's library compares the timestamp with its own clock. */
function verified(secret: string, body: string, headers: any) {
  vi.useFakeTimers({ toFake: ['Date'], now: clock.ms() });
  try {
    return new Webhook(secret).verify(body, headers);
  } finally {
    vi.useRealTimers();
  }
}

afterEach(async () => {
  await db().distributor.deleteMany();
  await deliverAll();
});

async function hook(admin: Client) {
  const receiver = await webhookReceiver();
  onTestFinished(receiver.close);
  const body = { kind: 'webhook', name: 'ERP', target: { url: receiver.url } };
  const { id, secret } = await ok(admin.post('/distributors', body));
  return { receiver, calls: receiver.calls, body, secret, path: `/distributors/${id}` };
}
const answering =
  (status: number, headers = {}) =>
  (response: ServerResponse) =>
    response.writeHead(status, headers).end();

test('H2 D1 V12 a webhook is told distribute and withdraw, signed, with no variables, after a restart', async () => {
  const { group, ann, system } = await team();
  const { calls, secret } = await hook(system);
  const { processId, task } = await startLine(
    system,
    [
      {
        id: 'a',
        name: 'Pay ${secret}',
        candidateGroups: group,
        properties: { summary: '=secret' },
      },
    ],
    { secret: 'hush' },
  );
  await declareFields(system, processId, [{ name: 'secret', type: 'text', forManagers: true }]);
  expect((await ok(ann.get(`/tasks/${task.id}`))).name).toBe('Pay hush');
  await reopenDatabase();
  await deliverAll();
  await ok(ann.command(task, 'complete', { claim: true, outputs: { more: 'hush' } }));
  await deliverAll();

  expect(calls.map(({ body, headers }) => verified(secret, body, headers))).toMatchObject([
    {
      type: 'task.distributed',
      data: {
        task: { id: task.id, name: 'Pay …', status: 'open' },
        eligibility: { candidateGroups: [group] },
      },
    },
    { type: 'task.withdrawn', data: { taskId: task.id } },
  ]);
  expect(JSON.stringify(calls)).not.toContain('hush');
});

test('H2 a release and a reopening distribute again, and a cancellation withdraws', async () => {
  const { group, ann, manager, system } = await team();
  const { calls } = await hook(system);
  const task = await newTask(manager, { role: group });
  for (const name of ['claim', 'release']) await ok(ann.command(task, name));
  for (const name of ['cancel', 'reopen']) await ok(manager.command(task, name));
  await Promise.all([deliverAll(), deliverAll()]);
  await deliverAll();
  expect(calls.map(({ type }) => type.slice(5))).toEqual([
    'distributed',
    'distributed',
    'withdrawn',
    'distributed',
  ]);
});

test('H2 a failure is retried with back-off under one id, then shown, and can be replayed', async () => {
  setTime();
  const { system } = await team();
  const { receiver, calls, path } = await hook(system);
  receiver.answer = answering(500);
  await newTask(system);
  expect(await listAll(system, '/deliveries?status=failing')).toEqual([]);
  await deliverAll();
  expect(await listAll(system, '/deliveries?status=failing')).toMatchObject([
    { status: 'pending' },
  ]);
  for (const [index, seconds] of BACK_OFF_SECONDS.entries()) {
    passTime(seconds * 1000 - 1);
    await deliverAll();
    expect(calls).toHaveLength(index + 1);
    passTime(1);
    await deliverAll();
  }
  const [failed] = await listAll(system, '/deliveries?status=failed');
  expect(failed).toMatchObject({
    attempts: 10,
    lastError: 'The receiver answered 500.',
    nextAttemptAt: null,
  });
  expect(await listAll(system, '/distributors')).toMatchObject([
    { pending: 0, failed: 1, failing: 1 },
  ]);

  await ok(system.post(`/deliveries/${failed.id}/replay`));
  await deliverAll();
  receiver.answer = answering(204);
  expect(await ok(system.post(`${path}/replay`))).toEqual({ count: 1 });
  await deliverAll();
  expect(await listAll(system, '/deliveries')).toMatchObject([
    { status: 'delivered', lastError: null },
  ]);
  expect(calls).toHaveLength(12);
  expect(new Set(calls.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

test('a withdrawal never overtakes a distribution that is being retried', async () => {
  setTime();
  const { system } = await team();
  const { receiver, calls } = await hook(system);
  receiver.answer = answering(503);
  const task = await newTask(system);
  await deliverAll();
  receiver.answer = answering(200);
  await ok(system.command(task, 'cancel'));
  await deliverAll();
  passTime(5000);
  await deliverAll();
  expect(calls.map(({ type }) => type.slice(5))).toEqual([
    'distributed',
    'distributed',
    'withdrawn',
  ]);
});

test('a receiver that hangs holds up neither commands nor other receivers', async () => {
  const { ann, system } = await team();
  const [dead, alive] = [await hook(system), await hook(system)];
  const hanging: ServerResponse[] = [];
  dead.receiver.answer = (response) => hanging.push(response);
  const task = await newTask(system, { holder: ann.id });
  await drainOutbox();
  const sending = await startDeliveries();
  await Promise.race(sending);
  await vi.waitUntil(() => hanging.length, { timeout: 9000 });

  await ok(ann.command(task, 'complete'));
  await deliverAll();
  expect([dead.calls.length, alive.calls.length, hanging[0].closed]).toEqual([1, 2, false]);
  dead.receiver.close();
  await Promise.all(sending);
});

test('a redirect is not followed, and a refused connection says so', async () => {
  const { system } = await team();
  const [moved, closed] = [await hook(system), await hook(system)];
  const elsewhere = await webhookReceiver();
  onTestFinished(elsewhere.close);
  moved.receiver.answer = answering(307, { location: elsewhere.url });
  closed.receiver.close();
  for (const { path } of [moved, closed]) await ok(system.post(`${path}/test`));
  await deliverAll();
  expect((await listAll(system, '/deliveries')).map(({ lastError }) => lastError)).toEqual([
    expect.stringContaining('ECONNREFUSED'),
    'The receiver answered 307.',
  ]);
  expect(elsewhere.calls).toEqual([]);
});

test('a paused webhook misses nothing, and a new key replaces the old', async () => {
  const { system } = await team();
  const { calls, body, path, secret } = await hook(system);
  await ok(system.put(path, { ...body, active: false }));
  await newTask(system);
  await deliverAll();
  expect(calls).toEqual([]);
  const renewed = await ok(system.post(`${path}/secret`));
  await ok(system.put(path, body));
  await deliverAll();
  const verify = (key: string) => verified(key, calls[0].body, calls[0].headers);
  expect(verify(renewed.secret)).toMatchObject({ type: 'task.distributed' });
  expect(() => verify(secret)).toThrow('signature');
});

test('only admins set or see a target, and its key is shown once', async () => {
  const { manager, system } = await team();
  const { receiver, body, path, secret } = await hook(system);
  const attempts = [
    manager.post('/distributors', body),
    manager.get('/distributors'),
    manager.put(path, body),
    manager.delete(path),
    ...['secret', 'test', 'replay'].map((name) => manager.post(`${path}/${name}`)),
    manager.get('/deliveries'),
    manager.post('/deliveries/1/replay'),
  ];
  for (const attempt of attempts) await refused(attempt, 'forbidden');
  for (const url of [
    'nonsense',
    receiver.url.replace('http', 'ftp'),
    receiver.url.replace('//', '//me:pw@'),
  ]) {
    await refused(system.post('/distributors', { ...body, target: { url } }), 'invalid_request');
  }
  const renew = () => ok(system.post(`${path}/secret`, {}, { 'idempotency-key': 'once' }));
  expect([(await renew()).secret, (await renew()).secret]).toEqual([
    expect.stringMatching(/^whsec_/),
    null,
  ]);
  const audit = await db().auditEntry.findMany({
    where: { actor: system.id },
    select: { action: true, detail: true },
  });
  expect(audit.map(({ action }) => action)).toEqual(['distributor.created', 'distributor.rekeyed']);
  expect(secret).toMatch(/^whsec_/);
  expect(JSON.stringify([audit, await listAll(system, '/distributors')])).not.toContain('whsec_');
});
