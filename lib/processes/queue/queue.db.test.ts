import { range } from 'es-toolkit';
import { describe, expect, test, vi } from 'vitest';
import {
  after,
  assign,
  boundary,
  call,
  catching,
  each,
  io,
  job,
  message,
  signal,
  sub,
  task,
  throwing,
  times,
} from '@/engine/runtime/testing/shapes';
import { db } from '@/lib/platform/db/client';
import { database } from '@/lib/platform/db/database';
import { query } from '@/lib/platform/db/query';
import { onPostgres } from '@/lib/platform/db/testing/test-database';
import { transaction } from '@/lib/platform/db/transaction';
import { SLICE_WEIGHT } from '@/lib/processes/cascade/slice';
import { lockCase } from '@/lib/processes/store/locks';
import { forgetSentValues, leaseWork } from '@/lib/processes/store/work-queue';
import { HOUR, leftBehind, unfold, workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks } from '@/lib/testing/models';
import { unique } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';
import { queueDueTimers } from './timers';
import { ATTEMPTS, LEASE_MS, workOffOne } from './work-off-queue';

const app = await workshop();
const { system, ann } = app;
const MANY = SLICE_WEIGHT + 150;

const countTasks = ({ id }, where = {}) =>
  db().task.count({ where: { rootInstanceId: id, status: 'open', ...where } });
const cancel = ({ id }) => ok(system.post(`/instances/${id}/cancel`));
const valuesOf = ({ id }) => db().sharedValue.count({ where: { id: { startsWith: `${id}:` } } });

test('a request opens and withdraws a slice of many items, and any nodes do the rest once', async () => {
  const a = task(times(`${MANY}`), assign({ assignee: '=authenticatedUserId' }));
  const processId = await app.deploy('start -> a', { a });
  const instance = await ok(ann.post('/instances', { processId }));
  expect(instance.unfolding).toBe(true);
  expect(await countTasks(instance)).toBeLessThanOrEqual(SLICE_WEIGHT);
  await Promise.all([unfold(), unfold()]);
  expect(await countTasks(instance, { holder: ann.id })).toBe(MANY);
  expect((await app.read(instance)).unfolding).toBe(false);

  expect(await cancel(instance)).toMatchObject({ status: 'cancelled', unfolding: true });
  const rest = await openTasks(system, instance);
  expect(rest).toHaveLength(MANY - SLICE_WEIGHT);
  await refused(ann.command(rest[0], 'complete'), 'task_closed');
  await unfold();
  expect(await leftBehind(instance)).toEqual([]);
});

test('a called instance does nothing more while its cancellation is queued', async () => {
  const inner = await app.deploy('start -> a; start -> work', { work: job() });
  const middle = await app.deploy('start -> c', { c: call(inner) });
  const instance = await app.run('start -> c', { c: call(middle, times('160')) });
  await unfold();
  await cancel(instance);
  const rest = await openTasks(system, instance);
  expect(rest.length).toBeGreaterThan(1);
  for (const one of [rest[0], rest.at(-1)])
    await refused(ann.command(one, 'complete', { claim: true }), 'task_closed');
  expect(await app.activate({ instanceId: instance.id })).toEqual([]);
  await unfold();
  expect(await leftBehind(instance)).toEqual([]);
});

test('a signal reaches many instances and many waits, and is queued with one copy of its variables', async () => {
  const name = unique('alarm');
  const heard = catching(signal(name));
  const called = await app.deploy('start -> heard -> a', { heard });
  const calls = await app.run('start -> c', { c: call(called, times('200')) });
  const items = await app.run('start -> s', {
    s: sub('start1 -> heard -> a', { heard }, times('250')),
  });
  await unfold();
  const sent = () => db().sharedValue.count({ where: { id: { startsWith: 'sent:' } } });
  const { reached } = await ok(system.post('/signals', { name, variables: { n: 7 } }));
  await forgetSentValues();
  expect([reached, await sent(), await countTasks(items)]).toEqual([201, 1, 0]);
  await unfold();
  await forgetSentValues();
  expect([await countTasks(calls), await countTasks(items), await sent()]).toEqual([200, 250, 0]);
  expect((await app.read(items)).variables.n).toBe(7);
});

describe('mail keeps its order', () => {
  const send = (kind, name, more = {}) => ok(system.post(`/${kind}s`, { name, ...more }));

  test('a signal reaches the waits that one before it has yet to open', async () => {
    const [one, two] = [unique('one'), unique('two')];
    const shapes = { first: catching(signal(one)), second: catching(signal(two)) };
    const called = await app.deploy('start -> first -> second -> a', shapes);
    const calls = await app.run('start -> c', { c: call(called, times('170')) });
    const items = await app.run('start -> s', {
      s: sub('start1 -> first -> second -> a', shapes, times('550')),
    });
    await unfold();
    await send('signal', one, { variables: { n: 1 } });
    await send('signal', two, { variables: { n: 2 } });
    await unfold();
    expect([await countTasks(calls), await countTasks(items)]).toEqual([170, 550]);
    expect((await app.read(items)).variables.n).toBe(2);
  });

  /** Instances that are behind with a signal get two messages. Gives their variables. */
  async function behind(paths, count = 1) {
    const [name, noise] = [unique('note'), unique('noise')];
    const processId = await app.deploy(`${paths}; start -> s`, {
      first: catching(message(name), io({}, { first: 'n' })),
      ...(paths.includes('second') && { second: catching(message(name), io({}, { second: 'n' })) }),
      s: sub('start1 -> w -> work', { w: catching(signal(noise)), work: job() }, times('600')),
    });
    const instances: any[] = [];
    while (instances.length < count) instances.push(await app.start(processId, {}, 'K'));
    await unfold();
    await send('signal', noise);
    const answers: any[] = [];
    for (const n of [1, 2])
      answers.push(await send('message', name, { correlationKey: 'K', variables: { n } }));
    expect(answers).toMatchObject([{ reached: 1 }, { reached: 1 }]);
    expect((await app.read(instances[0])).variables).toEqual({});
    await unfold();
    return Promise.all(instances.map(async (one) => (await app.read(one)).variables));
  }

  test('messages arrive as they were sent', async () => {
    expect(await behind('start -> first -> second')).toEqual([{ first: 1, second: 2 }]);
  });

  test('one whose wait has gone by its turn goes to the next who waits', async () => {
    expect(await behind('start -> first', 2)).toEqual([{ first: 1 }, { first: 2 }]);
  });

  test('or else is kept for its instance', async () => {
    const kept = () => db().keptMessage.count({ where: { instanceId: { not: null } } });
    const before = await kept();
    expect(await behind('start -> first')).toEqual([{ first: 1 }]);
    expect(await kept()).toBe(before + 1);
  });
});

test('a long sequence of calls that end at once is no loop', async () => {
  const instance = await app.run(
    'start -> c',
    {
      c: call(await app.deploy('start -> end'), each('list', { sequential: true })),
    },
    { list: range(150) },
  );
  expect(await query('SELECT origin FROM work_queue')).toMatchObject([{ origin: { deepHops: 0 } }]);
  await unfold();
  expect((await app.read(instance)).status).toBe('completed');
});

test('a timer waits neither for a backlog of timers nor for a large fan-out', async () => {
  const timed = (duration) => app.deploy('start -> w -> a', { w: catching(after(duration)) });
  const [busy, quiet] = [await timed('PT1H'), await timed('PT2H')];
  for (let count = 0; count < 20; count++) await app.start(busy);
  const instance = await app.start(quiet);
  const large = await app.run('start -> a', { a: job(times(`${4 * SLICE_WEIGHT}`)) });
  passTime(3 * HOUR);
  await queueDueTimers();
  for (let count = 0; count < 3; count++) await workOffOne();
  expect([await app.tasksAt(instance), (await app.read(large)).unfolding]).toEqual([['a'], true]);
  await cancel(large);
  await unfold();
});

describe('work that cannot be done becomes one incident, and one retry resumes it', () => {
  async function stuck() {
    const instance = await app.run('start -> s', {
      s: sub('start1 -> w', { w: catching(after('PT1H')) }, times('250')),
    });
    passTime(HOUR);
    await queueDueTimers();
    return instance;
  }
  async function expectOneIncident(instance, text) {
    const { incidents, unfolding } = await app.read(instance);
    expect(incidents).toMatchObject([{ message: expect.stringContaining(text) }]);
    expect(unfolding).toBe(false);
    expect((await ok(system.get(`/incidents/${incidents[0].id}`))).variables).toEqual({});
    await ok(system.post(`/incidents/${incidents[0].id}/retry`));
    await unfold();
    expect([(await app.read(instance)).status, await leftBehind(instance)]).toEqual([
      'completed',
      [],
    ]);
  }

  test('if it fails', async () => {
    const instance = await stuck();
    const setFormat = (format) =>
      query(
        "UPDATE instances SET checkpoint = jsonb_set(checkpoint::jsonb, '{format}', $2)::json WHERE id = $1",
        [instance.id, format],
      );
    await setFormat(99);
    for (let count = 0; count < ATTEMPTS; count++) {
      passTime(LEASE_MS);
      await unfold();
    }
    await setFormat(1);
    await expectOneIncident(instance, 'newer Baton');
  });

  test('if its node dies', async () => {
    const instance = await stuck();
    for (let count = 0; count < ATTEMPTS; count++) {
      await leaseWork(LEASE_MS);
      expect(await workOffOne()).toBe(false);
      passTime(LEASE_MS);
    }
    await unfold();
    await expectOneIncident(instance, 'end of its node');
  });
});

describe('a large value', () => {
  const policy = 'Read this with care. '.repeat(300);

  test('is stored once for all items and calls, and goes with the last of them', async () => {
    const called = await app.deploy('start -> a');
    const instance = await app.run(
      'start -> c; start -> b',
      {
        c: call(called, times('3')),
        b: task(times('3'), io({ copy: 'policy', own: 'policy + "!"' })),
      },
      { policy },
    );
    const set = (variables) =>
      ok(system.patch(`/instances/${instance.id}/variables`, { variables }));
    expect(await valuesOf(instance)).toBe(2);
    await set({ policy: `${policy}?` });
    expect(await valuesOf(instance)).toBe(3);
    const [child] = await listAll(system, `/instances?parentId=${instance.id}`);
    expect((await app.read(child)).variables.policy).toBe(policy);
    await set({ policy: 'Short' });
    await cancel(instance);
    // The called instances keep their variables.
    expect(await valuesOf(instance)).toBe(1);
  });

  test('is kept once for the completed tasks that showed it', async () => {
    const instance = await app.run('start -> a', { a: task(times('2')) }, { policy, n: 1 });
    const done = [
      await app.complete(instance, 'a'),
      await app.complete(instance, 'a', { policy: 'New' }),
    ];
    for (const { id } of done)
      expect((await ok(ann.get(`/tasks/${id}`))).data).toMatchObject({ policy, n: 1 });
    const records = await db().taskRecord.findMany({ where: { taskId: done[0].id } });
    expect([records[0].shown.policy, await valuesOf(instance)]).toEqual([undefined, 1]);
  });

  test('makes a worker get fewer jobs at once', async () => {
    const instance = await app.run('start -> a', { a: job(times('5')) }, { scan: 'x'.repeat(3e6) });
    const activate = async () => (await app.activate({ instanceId: instance.id })).length;
    expect([await activate(), await activate(), await activate()]).toEqual([3, 2, 0]);
  });

  test('is searched in a few tasks, and among many only where it is their own item', async () => {
    const [shared, own] = [unique('shared'), unique('own')];
    const called = await app.deploy('start -> a');
    const found = async (count) => {
      const list = range(count).map((at) => `${at === 1 ? own : ''} ${policy}`);
      const shapes = { b: task(each('list')), c: call(called, times(`${count}`)) };
      const { id } = await app.run('start -> b; start -> c', shapes, {
        list,
        text: shared + policy,
      });
      const search = (q) =>
        query(
          'SELECT FROM task_texts JOIN tasks ON id = task_id WHERE root_instance_id = $1 AND strpos(value_text, $2) > 0',
          [id, q],
        );
      return [(await search(shared)).length, (await search(own)).length];
    };
    expect((await found(3))[0]).toBe(6);
    expect(await found(21)).toEqual([0, 1]);
  });
});

describe.runIf(onPostgres)('at the same time', () => {
  /** Holds the lock of a case until the function that it gives is called. */
  async function hold({ id }) {
    let release;
    const held = transaction(async () => {
      await lockCase(id);
      await new Promise((resolve) => (release = resolve));
    });
    await vi.waitUntil(() => release, 30_000);
    return () => (release(), held);
  }

  test('those who wait for one case leave the pool to others', async () => {
    const instance = await app.run('start -> a', { a: task(times('30')) });
    const tasks = await openTasks(system, instance);
    const release = await hold(instance);
    const completions = tasks.map((one) =>
      ok(ann.post(`/tasks/${one.id}/complete`, { claim: true }, { 'idempotency-key': one.id })),
    );
    const { pool } = database();
    await vi.waitUntil(async () => {
      const waiting = await query(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
      );
      return waiting.length === 1 && pool.totalCount - pool.idleCount === 2;
    }, 30_000);
    await release();
    await Promise.all(completions);
    expect((await app.read(instance)).status).toBe('completed');
  });

  test.each([signal, message])(
    'what is thrown to a busy case reaches it later (%#)',
    async (kind) => {
      const event = kind(unique('news'));
      const waiter = await app.run('start -> w -> a', { w: catching(event) }, {}, 'K');
      const release = await hold(waiter);
      await app.run('start -> tell', { tell: throwing(event, io({ n: '7' })) }, {}, 'K');
      await release();
      await unfold();
      expect(await app.read(waiter)).toMatchObject({ current: ['a'], variables: { n: 7 } });
    },
  );

  test('comments, completions, signals between cases and bulk commands never deadlock', async () => {
    const name = unique('done');
    const processId = await app.deploy('start -> s; heard -> end', {
      s: sub('start1 -> a -> tell', { tell: throwing(signal(name)) }, times('24')),
      heard: boundary('s', signal(name), false),
    });
    const instances = [await app.start(processId), await app.start(processId)];
    const [ours, theirs] = await Promise.all(instances.map((one) => openTasks(system, one)));
    const tasks = ours.flatMap((one, at) => [one, theirs[at]]);
    const prioritise = (priority, taskIds) =>
      ok(
        system.post(
          '/tasks/bulk',
          { command: 'prioritise', priority, taskIds },
          { 'idempotency-key': unique('key') },
        ),
      );
    const ids = tasks.map(({ id }) => id);
    await Promise.all([
      prioritise(1, ids),
      prioritise(2, ids.toReversed()),
      ...range(8).map(async () => {
        for (let one; (one = tasks.pop());) {
          await ok(ann.command(one, 'comments', { text: 'Fine' }));
          await ok(ann.post(`/tasks/${one.id}/complete`, { claim: true }));
        }
      }),
    ]);
    await unfold();
    for (const one of instances) expect((await app.read(one)).status).toBe('completed');
  });
});
