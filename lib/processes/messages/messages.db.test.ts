import { expect, test } from 'vitest';
import { file, shape } from '@/engine/runtime/testing/draw';
import {
  catching,
  each,
  end,
  io,
  message,
  signal,
  start,
  sub,
  throwing,
  times,
} from '@/engine/runtime/testing/shapes';
import { workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { upload } from '@/lib/testing/models';
import { unique } from '@/lib/testing/people';

const app = await workshop();
const publish = (body: object) => ok(app.system.post('/messages', body));

test('a message reaches the instance with its key: the model’s, else the business key', async () => {
  const name = unique('paid');
  const byModel = await app.deploy('start -> paid -> a', {
    paid: catching(message(name, 'order')),
  });
  const [one, two] = [
    await app.start(byModel, { order: 1 }, 'B'),
    await app.start(byModel, { order: 2 }),
  ];
  const three = await app.run('start -> paid -> a', { paid: catching(message(name)) }, {}, 'B');

  expect((await publish({ name })).reached).toBe(0);
  expect(await publish({ name, correlationKey: 2, variables: { sum: 5 } })).toEqual({
    reached: 1,
    resumed: [two.id],
    started: [],
    kept: false,
  });
  expect((await publish({ name, correlationKey: 'B' })).resumed).toEqual([three.id]);
  expect((await publish({ name, correlationKey: '2' })).reached).toBe(0);
  expect([(await app.read(one)).current, (await app.read(two)).variables.sum]).toEqual([
    ['paid'],
    5,
  ]);
});

test('a message starts the latest version, unless an instance of it was waiting', async () => {
  const name = unique('order');
  const shapes = { ordered: start(message(name)), more: catching(message(name)) };
  const processId = await app.deploy('ordered -> old', { ordered: shapes.ordered });
  await app.deploy('ordered -> more -> a', shapes, processId);

  const { started } = await publish({ name, correlationKey: 'K', variables: { n: 1 } });
  expect(await app.read({ id: started[0] })).toMatchObject({
    version: 2,
    businessKey: 'K',
    variables: { n: 1 },
  });
  expect(await publish({ name, correlationKey: 'K' })).toEqual({
    reached: 1,
    resumed: started,
    started: [],
    kept: false,
  });

  await app.deploy('start -> a', {}, processId);
  expect((await publish({ name })).reached).toBe(0);
});

test('messages that come at the same time each take a wait of their own', async () => {
  const name = unique('part');
  const receive = shape(
    'receiveTask',
    { messageRef: `message.${name}` },
    each('[1, 2, 3, 4, 5]', { sequential: true }),
  );
  const instance = await app.run('start -> receive', { receive }, {}, 'K');
  const answers = await Promise.all(
    Array.from({ length: 6 }, () => publish({ name, correlationKey: 'K' })),
  );
  expect(answers.map(({ reached }) => reached).sort()).toEqual([0, 1, 1, 1, 1, 1]);
  expect((await app.read(instance)).status).toBe('completed');
});

test('two processes talk to each other under their business key', async () => {
  const [ask, reply] = [unique('ask'), unique('reply')];
  await app.deploy('asked -> answer', {
    asked: start(message(ask)),
    answer: end(message(reply), io({ answer: 'n + 1' })),
  });
  const shapes = { ask: throwing(message(ask), io({ n: '41' })), wait: catching(message(reply)) };
  expect(await app.run('start -> ask -> wait', shapes, {}, 'K')).toMatchObject({
    status: 'completed',
    variables: { answer: 42 },
  });
});

test('a signal reaches every wait and start event, in its own instance too', async () => {
  const name = unique('alarm');
  const heard = catching(signal(name));
  const other = await app.run('start -> s', {
    s: sub('start1 -> heard -> a', { heard }, times('2')),
  });
  const processId = await app.deploy('woken -> a', { woken: start(signal(name)) });
  const own = await app.run('start -> heard -> a; start -> ring', {
    heard,
    ring: end(signal(name)),
  });
  expect([await app.tasksAt(own), await app.tasksAt(other)]).toEqual([['a'], ['a', 'a']]);
  expect(await listAll(app.system, `/instances?processId=${processId}`)).toHaveLength(1);
});

test('a signal that is scoped to its instance reaches no other', async () => {
  const processId = unique('process');
  const shapes = { heard: catching(signal('own')), ring: end(signal('own')) };
  const model = file('start -> heard -> a; start -> b -> ring', shapes, processId).replace(
    '<signal ',
    '<signal xmlns:flowable="http://flowable.org/bpmn" flowable:scope="processInstance" ',
  );
  await ok(app.system.post('/deployments', upload({ 'p.bpmn': model })));
  const [own, other] = [await app.start(processId), await app.start(processId)];
  await app.complete(own, 'b');
  expect([await app.tasksAt(own), await app.tasksAt(other)]).toEqual([['a'], ['b']]);
});

test.each([
  [2 ** 60, '1152921504606847000'],
  [1e21, '1000000000000000000000'],
  [1e-7, '0.0000001'],
])('V2 the key %d is the text %s, from a caller and from a model', async (number, digits) => {
  const name = unique('paid');
  const model = await app.deploy('start -> paid -> a', { paid: catching(message(name, 'order')) });
  for (const [order, correlationKey] of [
    [number, digits],
    [digits, number],
  ]) {
    const { id } = await app.start(model, { order });
    expect((await publish({ name, correlationKey })).resumed).toEqual([id]);
  }
});

test('V2 a number with more digits than a key may have is refused', async () => {
  await refused(
    app.system.post('/messages', { name: 'a', correlationKey: 1e300 }),
    'invalid_request',
  );
});
