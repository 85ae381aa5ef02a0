import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { BasicAuthInterceptor, Client, Variables } from 'camunda-external-task-client-js';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { subscribe } from '@/examples/camunda-7/worker.mjs';
import { ok } from '@/lib/testing/api';
import { scoped, service, unique } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';
import { listen } from '../protocol/testing/listen';
import { serveCamunda7 } from './protocol';
import { CAUGHT, deploy, external, line, RECEIVE, rest, START, start } from './testing/camunda';

const admin = await service();
const worker = await scoped('jobs');
const server = await listen(serveCamunda7);
afterAll(server.close);

function connect(options = {}, username = worker.id, password = worker.token) {
  const client: any = new Client({
    baseUrl: `${server.origin}/engine-rest`,
    interceptors: new BasicAuthInterceptor({ username, password }),
    autoPoll: false,
    ...options,
  });
  onTestFinished(client.stop);
  return client;
}

/** One poll's tasks, as a handler gets them. */
async function poll(client: any, topics: string | string[], options = {}) {
  const tasks: any[] = [];
  for (const topic of [topics].flat()) {
    client.topicSubscriptions[topic]?.unsubscribe();
    client.subscribe(topic, options, ({ task }) => void tasks.push(task));
  }
  const answered = new Promise((resolve, reject) =>
    client.once('poll:success', resolve).once('poll:error', reject),
  );
  client.start();
  await answered.finally(client.stop);
  return tasks;
}

async function model(inner = '') {
  const key = unique('topic');
  await deploy(admin, line(key, [START, external(key, inner), RECEIVE], CAUGHT));
  return key;
}
const read = ({ id }) => ok(admin.get(`/instances/${id}`));

test('every type goes to a worker and back, and local variables reach only the mappings', async () => {
  const key = await model(`<extensionElements><camunda:inputOutput>
    <camunda:outputParameter name="mapped">\${score + 1}</camunda:outputParameter>
    </camunda:inputOutput></extensionElements>`);
  const values = {
    ...{ text: 'é', stamp: '2030-01-31T09:00:00.000Z', yes: true, int: 7, long: 2 ** 40 },
    ...{ double: 1.5, date: new Date('2030-01-31T09:00:00.123Z'), json: { a: [1] }, none: null },
  };
  const variables = new Variables().setAll(values).getDirtyVariables();
  const instance = await start(admin, key, { businessKey: 'B-1', variables });
  const client = connect({ workerId: 'one' });
  const [task] = await poll(client, key);
  expect(task).toMatchObject({
    ...{ topicName: key, workerId: 'one', activityId: 'work', businessKey: 'B-1', retries: null },
    ...{ processInstanceId: instance.id, processDefinitionId: instance.definitionId },
    processDefinitionVersionTag: 'first',
    lockExpirationTime: expect.stringMatching(/\.\d{3}\+0000$/),
  });
  expect(task.variables.getAll()).toEqual(values);
  expect(
    Object.values(task.variables.getAllTyped())
      .map(({ type }: any) => type)
      .sort(),
  ).toEqual(
    Object.values(variables)
      .map(({ type }: any) => type)
      .sort(),
  );

  await client.taskService.complete(
    task,
    new Variables().set('int', 8),
    new Variables().set('score', 4),
  );
  const after = await read(instance);
  expect(after).toMatchObject({ current: ['receive'], variables: { int: 8, mapped: 5 } });
  expect(after.variables).not.toHaveProperty('score');
  await expect(client.taskService.complete(task)).rejects.toMatchObject({
    httpStatusCode: 404,
    type: 'RestException',
  });
});

test('a lock is its worker’s alone, until it runs out or is lifted', async () => {
  const key = await model();
  await start(admin, key);
  const [one, two] = [connect({ workerId: 'one' }), connect({ workerId: 'two' })];
  const [task] = await poll(one, key, { lockDuration: 10_000 });
  const isRefused = (pending) => expect(pending).rejects.toMatchObject({ httpStatusCode: 400 });
  await isRefused(two.taskService.complete(task));
  await isRefused(two.taskService.lock(task, 1000));
  await isRefused(two.taskService.extendLock(task, 1000));

  await one.taskService.extendLock(task, 60_000);
  passTime(30_000);
  expect(await poll(two, key)).toEqual([]);
  await one.taskService.unlock(task);
  await two.taskService.lock(task, 10_000);
  expect(await rest(worker, `GET /external-task?topicName=${key}&locked=true`)).toMatchObject([
    { id: task.id, workerId: 'two' },
  ]);
  passTime(10_000);
  await isRefused(two.taskService.extendLock(task, 1000));
  expect(await poll(one, key)).toHaveLength(1);
  await isRefused(two.taskService.complete(task));
});

test('a failure waits for its timeout, the last is an incident, and a BPMN error is caught', async () => {
  const key = await model();
  const instance = await start(admin, key);
  const client = connect();
  const failure = { errorMessage: 'Down', errorDetails: 'at line 1', retries: 2 };
  const [first] = await poll(client, key);
  await client.taskService.handleFailure(first, { ...failure, retryTimeout: 60_000 });
  expect(await poll(client, key)).toEqual([]);
  passTime(60_000);
  const [second] = await poll(client, key);
  expect(second).toMatchObject(failure);
  await client.taskService.handleFailure(second, { errorMessage: 'Still down' });
  expect((await read(instance)).incidents).toHaveLength(1);

  const other = await start(admin, key);
  const [third] = await poll(client, key);
  await client.taskService.handleBpmnError(
    third,
    'DECLINED',
    'No',
    new Variables().set('why', 'x'),
  );
  expect(await read(other)).toMatchObject({ current: ['handle'], variables: { why: 'x' } });
});

test('a long poll over several topics answers when a task comes, and keeps to its filters', async () => {
  const [idle, key] = [await model(), await model()];
  const variables = { a: { value: 1 }, b: { value: 2 } };
  await start(admin, key, { businessKey: 'other' });
  const options = { businessKey: 'mine', processDefinitionKey: key, variables: ['a'] };
  const waiting = poll(connect({ asyncResponseTimeout: 20_000 }), [idle, key], options);
  await start(admin, key, { businessKey: 'other' });
  await start(admin, key, { businessKey: 'mine', variables });
  expect((await waiting).map((task) => task.variables.getAll())).toEqual([{ a: 1 }]);
  expect(await poll(connect(), key, { processDefinitionVersionTag: 'second' })).toEqual([]);
  expect(await poll(connect({ maxTasks: 1 }), [idle, key])).toHaveLength(1);
});

test('the client is told of a wrong user name, a topic out of scope and an unsupported filter', async () => {
  await expect(poll(connect({}, admin.id), 'any')).rejects.toMatchObject({ httpStatusCode: 401 });
  const key = await model();
  await start(admin, key);
  const narrow = await scoped('jobs:one');
  await expect(poll(connect({}, narrow.id, narrow.token), ['one', key])).rejects.toMatchObject({
    httpStatusCode: 403,
    type: 'AuthorizationException',
  });
  expect(await rest(narrow, 'GET /external-task')).toEqual([]);
  await expect(poll(connect(), key, { processVariables: { a: 1 } })).rejects.toThrow(
    'topics.0.processVariables: Baton does not support this.',
  );
});

test('the example’s worker charges one card and declines another', async () => {
  await deploy(admin, readFileSync('examples/camunda-7/payment.bpmn', 'utf8'));
  const client = connect({ interval: 10, maxTasks: 1 });
  subscribe(client);
  client.start();
  for (const [amount, event, outcome] of [
    [40, 'complete:success', 'Paid'],
    [4000, 'handleBpmnError:success', 'Declined'],
  ] as const) {
    const answered = once(client, event);
    const instance = await start(admin, 'payment', { variables: { amount: { value: amount } } });
    await answered;
    expect((await read(instance)).outcome).toBe(outcome);
  }
});
