import { describe, expect, test } from 'vitest';
import { extended, toSources } from '@/engine/model/testing/models';
import { file, shape, tag } from '@/engine/runtime/testing/draw';
import {
  boundary,
  call,
  each,
  end,
  error,
  escalation,
  pass,
  script,
  signal,
  start,
  throwing,
  times,
} from '@/engine/runtime/testing/shapes';
import { deploy } from '@/lib/processes/deployments/deploy';
import { listAll, ok } from '@/lib/testing/api';
import { unique } from '@/lib/testing/people';
import { leftBehind, workshop, unfold } from '@/lib/processes/testing/processes';

const app = await workshop();
const { system } = app;
const calledBy = (instance) => listAll(system, `/instances?parentId=${instance.id}`);

test('a called process gets variables and gives them back', async () => {
  const called = await app.deploy('start -> a -> twice', { twice: script('n', 'n * 2') });
  const instance = await app.run('start -> c -> next', { c: call(called) }, { n: 2 }, 'B-1');
  expect(await calledBy(instance)).toMatchObject([{ processId: called, businessKey: 'B-1' }]);
  await app.complete(instance, 'a');
  expect(await app.read(instance)).toMatchObject({ current: ['next'], variables: { n: 4 } });
});

test('a call runs the version that it is bound to', async () => {
  const [caller, called] = [unique('caller'), unique('called')];
  const bound = (settings) =>
    shape('callActivity', {}, tag('zeebe:calledElement', { processId: called, ...settings }));
  const calling = file(
    'start -> a; start -> b; start -> c; start -> d',
    {
      a: bound({ bindingType: 'deployment' }),
      b: bound({ bindingType: 'versionTag', versionTag: 'v2' }),
      c: shape('callActivity', {
        calledElement: called,
        'camunda:calledElementBinding': 'version',
        'camunda:calledElementVersion': 3,
      }),
      d: bound({}),
    },
    caller,
  );
  const version = (n) =>
    file('start -> t', {}, called).replace(
      '<startEvent',
      `${extended(`<versionTag xmlns="http://camunda.org/schema/zeebe/1.0" value="v${n}"/>`)}$&`,
    );
  const versionsCalled = async () => {
    const instance = await ok(system.post('/instances', { processId: caller }));
    return (await calledBy(instance)).map((one) => one.version).sort();
  };
  const store = (files) => deploy({ id: 'system' }, toSources(files));

  await store({ calling, called: version(1) });
  for (const n of [2, 3, 4]) await store({ called: version(n) });
  expect(await versionsCalled()).toEqual([1, 2, 3, 4]);

  await store({ calling, called: version(4) });
  expect(await versionsCalled()).toEqual([2, 3, 4, 4]);
});

test('each item draws a uuid of its own', async () => {
  const { variables } = await app.run('start -> draw', {
    draw: script('id', 'uuid()', each('[1, 2]', { collect: 'id' })),
  });
  expect(new Set(variables.results).size).toBe(2);
});

test('calls that end at once are over when the start answers', async () => {
  const called = await app.deploy('start -> twice', { twice: script('n', 'item * 2') });
  for (const sequential of [true, false]) {
    const instance = await app.run('start -> c', {
      c: call(called, each('[1, 2, 3]', { sequential, collect: 'n' })),
    });
    expect(instance).toMatchObject({ status: 'completed', variables: { results: [2, 4, 6] } });
  }
});

test('an error rises through two calls to the event that catches it', async () => {
  const inner = await app.deploy('start -> a -> failed; start -> b', { failed: end(error('A')) });
  const middle = await app.deploy('start -> c; start -> d', { c: call(inner) });
  const instance = await app.run('start -> c; caught -> next', {
    c: call(middle),
    caught: boundary('c', error('A')),
  });
  await app.complete(instance, 'a');
  expect(await app.tasksAt(instance)).toEqual(['next']);
  await app.complete(instance, 'next');
  expect(await leftBehind(instance)).toEqual([]);
});

test('an escalation reaches the caller while the called process goes on', async () => {
  const called = await app.deploy('start -> up -> a', { up: throwing(escalation('A')) });
  const instance = await app.run('start -> c -> next; told -> b', {
    c: call(called),
    told: boundary('c', escalation('A'), false),
  });
  await app.complete(instance, 'a');
  expect(await app.tasksAt(instance)).toEqual(['b', 'next']);
});

test('a call that an earlier one has withdrawn is never started', async () => {
  const called = await app.deploy('start -> failed', { failed: end(error('A')) });
  const instance = await app.run('start -> c; caught -> end', {
    c: call(called, times('3')),
    caught: boundary('c', error()),
  });
  expect([instance.status, (await calledBy(instance)).length]).toEqual(['completed', 1]);
});

test('a missing or cancelled called process is an incident, which a retry calls again', async () => {
  const called = unique('later');
  const instance = await app.run('start -> c', { c: call(called) });
  const retry = async () =>
    ok(system.post(`/incidents/${(await app.read(instance)).incidents[0].id}/retry`));
  expect(instance.incidents).toMatchObject([
    { elementId: 'c', message: expect.stringContaining(called) },
  ]);

  await app.deploy('start -> a', {}, called);
  await retry();
  await ok(system.post(`/instances/${(await calledBy(instance))[0].id}/cancel`));
  expect((await app.read(instance)).incidents[0].message).toContain('was cancelled');
  await retry();
  expect(await app.tasksAt(instance)).toEqual(['a']);
});

describe('a loop with no wait ends in an incident', () => {
  const incidentsOf = (processId: string) => listAll(system, `/incidents?processId=${processId}`);

  test('through a process that calls itself, twice', async () => {
    const id = unique('process');
    const instance = await app.start(
      await app.deploy('start -> a; start -> b', { a: call(id), b: call(id) }, id),
    );
    await unfold();
    expect(await incidentsOf(id)).toMatchObject([
      { message: expect.stringMatching(/without waiting/) },
    ]);
    await ok(system.post(`/instances/${instance.id}/cancel`));
    await unfold();
    expect(await leftBehind(instance)).toEqual([]);
  });

  test('through a call in a cycle', async () => {
    const instance = await app.run('start -> c -> again -> c', {
      c: call(await app.deploy('start -> end')),
      again: pass(),
    });
    await unfold();
    expect(await listAll(system, `/incidents?instanceId=${instance.id}`)).toHaveLength(1);
  });

  test('through a signal that starts its own process', async () => {
    const id = await app.deploy('heard -> echo', {
      heard: start(signal('echo')),
      echo: end(signal('echo')),
    });
    await ok(system.post('/signals', { name: 'echo' }));
    await unfold();
    expect(await incidentsOf(id)).toHaveLength(1);
  });
});
