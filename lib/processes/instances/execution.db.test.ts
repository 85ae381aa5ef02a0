import { expect, test } from 'vitest';
import { extended } from '@/engine/model/testing/models';
import { shape, tag } from '@/engine/runtime/testing/draw';
import { boundary, end, error, task } from '@/engine/runtime/testing/shapes';
import { HOUR, workshop } from '@/lib/processes/testing/processes';
import { ok } from '@/lib/testing/api';
import { openTasks } from '@/lib/testing/models';
import { person, unique } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';

const app = await workshop();

const setting = (name: string, value: string) =>
  shape(
    'task',
    {},
    extended(
      `<camunda:inputOutput><camunda:outputParameter name="${name}">${value}</camunda:outputParameter></camunda:inputOutput>`,
    ),
  );
const calling = (calledElement: string, more = '') =>
  shape('callActivity', { calledElement }, extended(`<camunda:out variables="all"/>${more}`));

test('an instance knows its id from its first step on, and its caller can ask for it', async () => {
  const child = await app.deploy('start -> a -> b', {
    a: setting('root', '${execution.rootProcessInstanceId}'),
    b: setting('inner', '${execution.processInstanceId}'),
  });
  const instance = await app.run('start -> first -> call -> next', {
    first: setting('own', '${execution.processInstanceId}'),
    call: calling(
      child,
      '<camunda:out sourceExpression="${execution.processInstanceId}" target="called"/>',
    ),
  });
  const { variables } = await app.read(instance);
  expect(variables).toEqual({
    own: instance.id,
    root: instance.id,
    inner: variables.called,
    called: expect.any(String),
  });
  expect((await app.read({ id: variables.called })).processId).toBe(child);
});

test('outputs come back with an error through every caller', async () => {
  const inner = await app.deploy('start -> look -> end', { end: end(error('NO')) });
  const middle = await app.deploy('start -> call', { call: calling(inner) });
  const shapes = { call: calling(middle), caught: boundary('call', error('NO')) };
  const instance = await app.run('start -> call; caught -> rework', shapes, { approved: true });
  await app.complete(instance, 'look', { approved: false });
  const { current, variables } = await app.read(instance);
  expect([current, variables]).toEqual([['rework'], { approved: false }]);
});

test("a failed job waits for the pauses of the model's retry cycle", async () => {
  const type = unique('type');
  const cycle = extended(
    '<camunda:failedJobRetryTimeCycle>PT1H,PT2H</camunda:failedJobRetryTimeCycle>',
  );
  await app.run('start -> work', { work: shape('serviceTask', { 'camunda:class': type }, cycle) });
  for (const hours of [1, 2]) {
    const [{ id, leaseId, retries }] = await app.activate({ type });
    expect(retries).toBe(4 - hours);
    await ok(app.system.post(`/jobs/${id}/fail`, { leaseId }));
    passTime(hours * HOUR - 60_000);
    expect(await app.activate({ type })).toEqual([]);
    passTime(60_000);
  }
  expect(await app.activate({ type })).toMatchObject([{ retries: 1 }]);
});

test("a worker corrects a task and denies its completion through Zeebe's listeners", async () => {
  const type = unique('type');
  const listeners = ['creating', 'completing'].map((eventType) =>
    tag('zeebe:taskListener', { eventType, type }),
  );
  const instance = await app.run('start -> t -> next', {
    t: task(tag('zeebe:taskListeners', {}, listeners.join(''))),
  });
  const answer = async (result) => {
    const [{ id, leaseId }] = await app.activate({ type });
    await ok(app.system.post(`/jobs/${id}/complete`, { leaseId, result }));
  };
  const ann = await person();
  await answer({ corrections: { candidateUsers: [ann.id], priority: 80 } });
  const [first] = await openTasks(app.system, instance);
  expect(first).toMatchObject({ priority: 80, holder: null });
  await ok(ann.command(first, 'complete', { claim: true, outputs: { amount: 5 } }));
  await answer({ denied: true, deniedReason: 'Attach the receipt.' });
  const [second] = await openTasks(app.system, instance);
  expect(second).toMatchObject({ elementId: 't', holder: ann.id });
  expect((await ann.get(`/tasks/${second.id}`)).text).toContain('Attach the receipt.');
  expect((await app.read(instance)).variables).toEqual({});
});
