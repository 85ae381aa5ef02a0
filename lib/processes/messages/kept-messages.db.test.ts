import { range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { shape } from '@/engine/runtime/testing/draw';
import {
  boundary,
  catching,
  each,
  end,
  io,
  message,
  pass,
  start,
  throwing,
} from '@/engine/runtime/testing/shapes';
import { db } from '@/lib/platform/db/client';
import { onPostgres } from '@/lib/platform/db/testing/test-database';
import { HOUR, workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks } from '@/lib/testing/models';
import { person, unique } from '@/lib/testing/people';
import { passTime, setTime } from '@/lib/testing/time';
import { chores } from './chores';

const app = await workshop();
const post = (body: object) => app.system.post('/messages', body);
const publish = (body: object) => ok(post(body));
const keptOf = (name: string) => listAll(app.system, `/messages?q=${name}`);
const currentOf = async (...instances: { id: string }[]) =>
  Promise.all(instances.map(async (one) => (await app.read(one)).current.join()));
const instancesOf = (processId: string) => listAll(app.system, `/instances?processId=${processId}`);
/** One of Zeebe's settings makes a file Zeebe's. */
const zeebe = { z: pass(io({ z: '1' })) };
const waiter = (name: string, more = {}) =>
  app.deploy('start -> w -> a', { w: catching(message(name)), ...more });

describe('a time to live', () => {
  test('keeps a message for the first taker, oldest first, and no longer', async () => {
    const name = unique('reply');
    const processId = await waiter(name);
    const send = (n: number, ttlMs?: number) =>
      publish({ name, correlationKey: 'K', ttlMs, variables: { n } });
    expect(await send(0)).toMatchObject({ reached: 0, kept: false });
    expect(await send(1, HOUR)).toMatchObject({ reached: 0, kept: true });
    await send(2, HOUR);
    await send(3, HOUR);
    const taken = async (key: string) => (await app.start(processId, {}, key)).variables.n;
    expect([await taken('other'), await taken('K'), await taken('K')]).toEqual([undefined, 1, 2]);

    passTime(HOUR);
    expect([await taken('K'), await keptOf(name)]).toEqual([undefined, []]);
    expect(await db().keptMessage.count({ where: { name } })).toBe(1);
    await chores[0].run();
    expect(await db().keptMessage.count({ where: { name } })).toBe(0);
  });

  test('refuses a repeat of an id, taken or not, until it is over', async () => {
    const name = unique('paid');
    const processId = await waiter(name);
    const body = { name, correlationKey: 'K', messageId: 'm1', ttlMs: HOUR };
    await publish(body);
    await refused(post(body), 'conflict');
    const [first, second] = [
      await app.start(processId, {}, 'K'),
      await app.start(processId, {}, 'K'),
    ];
    await refused(post({ ...body, ttlMs: 0 }), 'conflict');
    expect([await currentOf(first, second), await keptOf(name)]).toEqual([['a', 'w'], []]);
    await publish({ ...body, correlationKey: 'other' });
    passTime(HOUR);
    expect((await publish(body)).resumed).toEqual([second.id]);
    await refused(post(body), 'conflict');
  });

  test('gives a listener that stays, and a loop, their whole backlog in order', async () => {
    const [note, part] = [unique('note'), unique('part')];
    for (const n of range(30))
      await publish({ name: part, correlationKey: 'K', ttlMs: HOUR, variables: { n } });
    for (let count = 0; count < 3; count++)
      await publish({ name: note, correlationKey: 'K', ttlMs: HOUR });
    const parts = each('for i in 1..30 return i', { sequential: true, collect: 'n' });
    const shapes = {
      r: shape('receiveTask', { messageRef: `message.${part}` }, parts),
      noted: boundary('a', message(note), false),
    };
    const instance = await app.run('start -> r -> a; noted -> b', shapes, {}, 'K');
    expect(instance.variables.results).toEqual(range(30));
    expect(await app.tasksAt(instance)).toEqual(['a', 'b', 'b', 'b']);
  });
});

describe('with no key', () => {
  test('a caller must name one of several instances, which needs no key then', async () => {
    const name = unique('paid');
    const processId = await waiter(name);
    const [one, two, keyed] = [
      await app.start(processId),
      await app.start(processId),
      await app.start(processId, {}, 'K'),
    ];
    await refused(post({ name, ttlMs: HOUR }), 'conflict');
    await refused(post({ name, instanceId: '999999' }), 'not_found');
    expect((await publish({ name, instanceId: keyed.id, correlationKey: 'L' })).reached).toBe(0);
    expect(await currentOf(one, two, keyed)).toEqual(['w', 'w', 'w']);
    expect((await publish({ name, instanceId: two.id })).resumed).toEqual([two.id]);
    expect((await publish({ name })).resumed).toEqual([one.id]);
    expect((await publish({ name, instanceId: keyed.id })).resumed).toEqual([keyed.id]);
  });

  test('a message for one instance starts nothing, and is kept for that one alone', async () => {
    const name = unique('paid');
    await app.deploy('s -> a', { s: start(message(name)) });
    const processId = await app.deploy('start -> t -> w -> a', { w: catching(message(name)) });
    const [one, two] = [await app.start(processId), await app.start(processId, {}, 'K')];
    expect(await publish({ name, instanceId: two.id, ttlMs: HOUR })).toMatchObject({
      reached: 0,
      kept: true,
    });
    await app.complete(one, 't');
    await app.complete(two, 't');
    expect(await currentOf(one, two)).toEqual(['w', 'a']);
  });

  test('a model stops with an incident, and goes on when only one waits', async () => {
    const name = unique('paid');
    const processId = await waiter(name);
    const [one, two] = [await app.start(processId), await app.start(processId)];
    const thrower = await app.run('start -> tell -> a', { tell: throwing(message(name)) });
    expect(thrower.incidents).toMatchObject([
      { elementId: 'tell', message: expect.stringMatching(/Several/) },
    ]);
    expect([await currentOf(one, two), await keptOf(name)]).toEqual([['w', 'w'], []]);
    await ok(app.system.post(`/instances/${one.id}/cancel`));
    await ok(app.system.post(`/incidents/${thrower.incidents[0].id}/retry`));
    expect(await currentOf(thrower, two)).toEqual(['a', 'a']);
  });
});

describe('what a model throws', () => {
  test('waits 30 days for a taker', async () => {
    setTime();
    const [ask, reply] = [unique('ask'), unique('reply')];
    await app.deploy('asked -> answer', {
      asked: start(message(ask)),
      answer: end(message(reply), io({ n: '42' })),
    });
    const asker = await app.deploy('start -> ask -> t -> w -> a', {
      ask: throwing(message(ask)),
      w: catching(message(reply)),
    });
    const [early, late] = [await app.start(asker, {}, 'K'), await app.start(asker, {}, 'L')];
    passTime(30 * 24 * HOUR - 1);
    await app.complete(early, 't');
    expect(await app.read(early)).toMatchObject({ current: ['a'], variables: { n: 42 } });
    expect(await keptOf(reply)).toMatchObject([{ correlationKey: 'L' }]);
    passTime(1);
    await app.complete(late, 't');
    expect(await currentOf(late)).toEqual(['w']);
  });

  test('is for admins alone to see and discard', async () => {
    const name = unique('offer');
    const thrower = await app.run(
      'start -> tell',
      { tell: end(message(name), io({ salary: '61000' })) },
      {},
      'K',
    );
    const [kept] = await keptOf(name);
    expect(kept).toMatchObject({ name, thrownBy: thrower.id });
    const [manager, path] = [await person({ access: 'manager' }), `/messages/${kept.id}`];
    for (const call of [manager.get('/messages'), manager.get(path), manager.delete(path)])
      await refused(call, 'forbidden');
    expect((await ok(app.system.get(path))).variables).toEqual({ salary: 61000 });
    await ok(app.system.delete(path));
    await refused(app.system.delete(path), 'not_found');
    expect((await app.start(await waiter(name), {}, 'K')).current).toEqual(['w']);
    const entries = await db().auditEntry.findMany({
      where: { subject: `message:${kept.id}` },
      orderBy: { id: 'asc' },
    });
    expect(entries.map(({ action, detail }) => [action, detail])).toEqual([
      ['message.variables_read', { name }],
      ['message.discarded', { name }],
    ]);
  });
});

describe('in Zeebe files', () => {
  test('a message reaches one instance of each process, and elsewhere all with its key', async () => {
    const name = unique('paid');
    const instances = [];
    for (const processId of [
      await waiter(name, zeebe),
      await waiter(name, zeebe),
      await waiter(name),
    ]) {
      instances.push(await app.start(processId, {}, 'K'), await app.start(processId, {}, 'K'));
    }
    await publish({ name, correlationKey: 'K' });
    expect(await currentOf(...instances)).toEqual(['a', 'w', 'a', 'w', 'a', 'a']);
  });

  test('a kept message is there once for each process', async () => {
    const name = unique('paid');
    const [one, two] = [await waiter(name, zeebe), await waiter(name, zeebe)];
    const first = await app.start(one, {}, 'K');
    await publish({ name, correlationKey: 'K', ttlMs: HOUR });
    const later = [
      await app.start(one, {}, 'K'),
      await app.start(two, {}, 'K'),
      await app.start(two, {}, 'K'),
    ];
    expect(await currentOf(first, ...later)).toEqual(['a', 'w', 'a', 'w']);
  });

  test('a key starts one instance at a time, and the next when that one ends', async () => {
    const name = unique('claim');
    const processId = await app.deploy('s -> a; start -> b', { s: start(message(name)), ...zeebe });
    await app.start(processId, {}, 'K');
    const send = (n: number, ttlMs = HOUR, correlationKey: string | null = 'K') =>
      publish({ name, correlationKey, ttlMs, variables: { n } });
    const { started } = await send(1);
    expect([await send(9, 0), await send(2), await send(3)].map(({ reached }) => reached)).toEqual([
      0, 0, 0,
    ]);
    const newest = async () => app.read((await instancesOf(processId))[0]);
    await app.complete({ id: started[0] }, 'a');
    expect((await newest()).variables.n).toBe(2);
    await ok(app.system.post(`/instances/${(await newest()).id}/cancel`));
    expect((await newest()).variables.n).toBe(3);
    await app.complete(await newest(), 'a');
    expect(await instancesOf(processId)).toHaveLength(4);
    expect([await send(4, 0, null), await send(5, 0, null)].map(({ reached }) => reached)).toEqual([
      1, 1,
    ]);
  });
});

describe.runIf(onPostgres)('at the same time', () => {
  const completing = async (instance: { id: string }) => {
    const [task] = await openTasks(app.system, instance);
    return () => ok(app.ann.command(task, 'complete', { claim: true }));
  };

  test('messages with one key start one Zeebe instance, which gets all the others', async () => {
    const name = unique('claim');
    const shapes = { s: start(message(name)), more: boundary('a', message(name), false), ...zeebe };
    const processId = await app.deploy('s -> a; more -> b', shapes);
    await Promise.all(range(8).map(() => publish({ name, correlationKey: 'K' })));
    const instances = await instancesOf(processId);
    expect([instances.length, (await app.tasksAt(instances[0])).join('')]).toEqual([1, 'abbbbbbb']);
  });

  test('an id is accepted once', async () => {
    const body = { name: unique('paid'), messageId: 'm', ttlMs: HOUR };
    const answers = await Promise.all(range(6).map(() => post(body)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409, 409]);
  });

  test.each(['correlationKey', 'instanceId'])(
    'a message by %s never passes its subscriber',
    async (field) => {
      const name = unique('reply');
      const shapes = { w: catching(message(name)), w2: catching(message(name)) };
      const processId = await app.deploy('start -> t -> w -> w2 -> a', shapes);
      for (const n of range(15)) {
        const instance = await app.start(processId, {}, `K${n}`);
        const body = { name, ttlMs: HOUR, [field]: field === 'instanceId' ? instance.id : `K${n}` };
        const complete = await completing(instance);
        const late = async (reads: number) => {
          for (let count = 0; count < reads; count++) await db().user.count();
          return publish(body);
        };
        await Promise.all([complete(), late(n), late(2 * n)]);
        expect(await currentOf(instance)).toEqual(['a']);
      }
    },
  );

  test.each(['K', undefined])(
    'two pools that greet each other both go on (key %s)',
    async (key) => {
      const [x, y] = [unique('x'), unique('y')];
      const pool = (sent: string, awaited: string) =>
        app.deploy('start -> t -> tell -> w', {
          tell: throwing(message(sent)),
          w: catching(message(awaited)),
        });
      const pools = [await pool(x, y), await pool(y, x)];
      for (let count = 0; count < 15; count++) {
        const instances = await Promise.all(pools.map((id) => app.start(id, {}, key)));
        const completions = await Promise.all(instances.map(completing));
        await Promise.all(completions.map((complete) => complete()));
        expect(await currentOf(...instances)).toEqual(['', '']);
      }
      expect([await keptOf(x), await keptOf(y)]).toEqual([[], []]);
    },
  );
});
