import { describe, expect, test, vi } from 'vitest';
import * as expressions from '@/engine/expressions/evaluate';
import { formFile } from '@/engine/model/testing/models';
import { file, shape } from '@/engine/runtime/testing/draw';
import {
  after,
  assign,
  boundary,
  call,
  catching,
  each,
  end,
  exclusive,
  io,
  job,
  message,
  script,
  sub,
  task,
  terminate,
  times,
} from '@/engine/runtime/testing/shapes';
import { query } from '@/lib/platform/db/query';
import { onPostgres, reopenDatabase } from '@/lib/platform/db/testing/test-database';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks, startLine, upload } from '@/lib/testing/models';
import { service, person, unique } from '@/lib/testing/people';
import { auditedActions, leftBehind, workshop } from '@/lib/processes/testing/processes';

vi.spyOn(expressions, 'evaluate');

const app = await workshop();
const { system, ann } = app;
const manager = await person({ access: 'manager' });

describe('starting', () => {
  test('answers with what reading it then gives', async () => {
    const started = await app.run(
      'start -> a; late -> end',
      { late: boundary('a', after('P1D')) },
      { n: 1 },
      ' B-1 ',
    );
    expect(started).toMatchObject({
      version: 1,
      businessKey: 'B-1',
      status: 'active',
      variables: { n: 1 },
      current: ['a'],
    });
    expect(await app.read(started)).toEqual(started);
  });

  test('takes the latest version unless asked, and instances stay on theirs', async () => {
    const processId = await app.deploy('start -> a -> old');
    const first = await app.start(processId);
    await app.deploy('start -> newer', {}, processId);
    await app.complete(first, 'a');
    expect(await app.tasksAt(first)).toEqual(['old']);
    expect((await app.start(processId)).current).toEqual(['newer']);
    expect((await ok(system.post('/instances', { processId, version: 1 }))).current).toEqual(['a']);
    await refused(system.post('/instances', { processId, version: 3 }), 'not_found');
    await refused(system.post('/instances', { processId: 'unknown' }), 'not_found');
  });

  test('D4 refuses RUNTIME', async () => {
    const body = { processId: await app.deploy('start -> a'), variables: { RUNTIME: 1 } };
    expect((await refused(system.post('/instances', body), 'invalid_request')).errors[0].path).toBe(
      'variables.RUNTIME',
    );
  });

  test('a person passes the restriction and the form, and becomes the initiator', async () => {
    const processId = unique('process');
    const shapes = {
      start: shape('startEvent', { 'camunda:initiator': 'who', 'camunda:formRef': 'f' }),
    };
    const model = file('start -> a', shapes, processId, 'camunda:candidateStarterGroups="staff"');
    await ok(
      system.post('/deployments', upload({ 'p.bpmn': model, 'f.form': formFile('f', 'note') })),
    );
    const member = await person({ groups: ['staff'] });

    await refused(ann.post('/instances', { processId }), 'forbidden');
    await refused(
      member.post('/instances', { processId, variables: { who: ann.id } }),
      'invalid_outputs',
    );
    const started = await ok(member.post('/instances', { processId, variables: { note: 'Hi' } }));
    expect(started).not.toHaveProperty('variables');
    expect((await app.read(started)).variables).toEqual({ note: 'Hi', who: member.id });
    expect((await app.start(processId, { who: ann.id, n: 1 })).variables).toEqual({
      who: ann.id,
      n: 1,
    });
  });

  test('with no form, nobody can start in another’s name, or by an old version’s rules', async () => {
    const shapes = { start: shape('startEvent', { 'camunda:initiator': 'who' }) };
    const processId = await app.deploy('start -> a', shapes);
    const started = await ok(ann.post('/instances', { processId, variables: { who: 'boss' } }));
    expect((await app.read(started)).variables).toEqual({ who: ann.id });
    await app.deploy('start -> a', shapes, processId, 'camunda:candidateStarterUsers="boss"');
    await refused(ann.post('/instances', { processId, version: 1 }), 'forbidden');
  });
});

test('E2 an assignment is evaluated once in the whole life of a task', async () => {
  const timesEvaluated = () =>
    vi
      .mocked(expressions.evaluate)
      .mock.calls.filter(([one]) => JSON.stringify(one).includes('onlyOnce')).length;
  const variables = { onlyOnce: ann.id, big: 'x'.repeat(10_000) };
  const { instance, task } = await startLine(
    system,
    [{ id: 'a', candidateUsers: '=onlyOnce' }],
    variables,
  );
  await ok(
    system.patch(`/instances/${instance.id}/variables`, { variables: { onlyOnce: 'other' } }),
  );
  await ok(ann.get(`/tasks/${task.id}`));
  for (const command of ['claim', 'release', 'claim', 'complete'])
    await ok(ann.command(task, command));
  expect(timesEvaluated()).toBe(1);
});

test('E2 that holds too when the same step goes on to load a large variable', async () => {
  const shapes = {
    a: job(),
    b: task(assign({ assignee: '=justOnce' }), io({ n: '1' })),
    measure: script('size', 'string length(big)'),
  };
  const instance = await app.run('start -> a -> b; a -> measure', shapes, {
    justOnce: ann.id,
    big: 'x'.repeat(10_000),
  });
  const [{ id }] = await app.activate({ instanceId: instance.id });
  await ok(system.post(`/jobs/${id}/complete`));
  expect((await app.read(instance)).variables.size).toBe(10_000);
  expect(
    vi
      .mocked(expressions.evaluate)
      .mock.calls.filter(([one]) => JSON.stringify(one).includes('justOnce')),
  ).toHaveLength(1);
});

test('O9, D4 holder and RUNTIME survive a restart', async () => {
  const steps = [
    { id: 'a', assignee: ann.id },
    { id: 'b' },
    { id: 'c', assignee: '=RUNTIME.COMPLETED_BY.a' },
  ];
  const { instance, task } = await startLine(system, steps);
  await ok(ann.command(task, 'complete'));
  const [second] = await openTasks(system, instance);
  await ok(manager.command(second, 'claim'));

  await reopenDatabase();
  await ok(manager.command(second, 'complete'));
  expect(await openTasks(system, instance)).toMatchObject([{ elementId: 'c', holder: ann.id }]);
});

test('D1 only admins read variables, and that is logged', async () => {
  const instance = await app.run('start -> a', {}, { salary: 9 });
  expect(await app.read(instance, manager)).not.toHaveProperty('variables');
  expect(await ok(system.get(`/instances/${instance.id}?variables=false`))).not.toHaveProperty(
    'variables',
  );
  expect(await auditedActions(instance)).toEqual([]);
  expect((await app.read(instance)).variables).toEqual({ salary: 9 });
  expect(await auditedActions(instance)).toEqual(['instance.read']);
  await refused(ann.get(`/instances/${instance.id}`), 'forbidden');
  await refused(system.get('/instances/999999'), 'not_found');
});

test('variables come back as they were sent, whatever their size and names', async () => {
  const sent = `{"z":1,"__proto__":{"a":[null]},"big":"${'é\\"😀'.repeat(3000)}","a":1e21}`;
  const started = await ok(
    system.post(
      '/instances',
      `{"processId":"${await app.deploy('start -> a')}","variables":${sent}}`,
    ),
  );
  await app.complete(started, 'a');
  expect(Object.entries((await app.read(started)).variables).sort()).toEqual(
    Object.entries(JSON.parse(sent)).sort(),
  );
});

describe('the end of an instance', () => {
  async function busy() {
    const leaf = await app.deploy('start -> deep');
    const inside = sub(
      'start1 -> a; start1 -> work; start1 -> c; start1 -> wait; start1 -> paid; start1 -> bad',
      {
        work: job(),
        c: call(await app.deploy('start -> c', { c: call(leaf) })),
        wait: catching(after('P1D')),
        paid: catching(message('paid')),
        bad: call('missing'),
      },
      times('2'),
    );
    const shapes = {
      inside,
      stop: end(terminate),
      work2: job(),
      c2: call(leaf),
      wait2: catching(after('P1D')),
    };
    const instance = await app.run(
      'start -> inside; start -> last -> stop; start -> work2; start -> c2; start -> wait2',
      shapes,
    );
    expect(await leftBehind(instance)).toHaveLength(8);
    return instance;
  }

  test('O8 by cancelling leaves nothing in any table', async () => {
    const instance = await busy();
    const cancel = () =>
      ok(manager.post(`/instances/${instance.id}/cancel`, { reason: 'Withdrawn' }));
    expect(await cancel()).toMatchObject({
      status: 'cancelled',
      endedAt: expect.any(String),
      current: [],
      cancellation: { by: manager.id, reason: 'Withdrawn' },
    });
    expect(
      await query("SELECT detail FROM facts WHERE detail->>'cause' = 'instance_cancelled'"),
    ).toContainEqual({
      detail: { cause: 'instance_cancelled', causeParameters: { reason: 'Withdrawn' } },
    });
    expect(
      (await ok((await service()).get('/audit?source=task&q=Withdrawn'))).items[0].detail.cause,
    ).toBe('The instance was cancelled: Withdrawn');
    await cancel();
    expect([await leftBehind(instance), await auditedActions(instance)]).toEqual([
      [],
      ['instance.cancelled'],
    ]);
    await refused(
      system.patch(`/instances/${instance.id}/variables`, { variables: {} }),
      'conflict',
    );
  });

  test('O8 by a terminate event leaves nothing either', async () => {
    const instance = await busy();
    await app.complete(instance, 'last');
    expect(await leftBehind(instance)).toEqual([]);
    await refused(manager.post(`/instances/${instance.id}/cancel`), 'conflict');
  });

  test.runIf(onPostgres)('racing completions in called instances never deadlocks', async () => {
    const instance = await app.run('start -> c', {
      c: call(await app.deploy('start -> a'), times('8')),
    });
    const tasks = await openTasks(system, instance);
    const answers = await Promise.all([
      ...tasks.slice(1).map((one) => ann.command(one, 'complete', { claim: true })),
      manager.post(`/instances/${instance.id}/cancel`),
    ]);
    expect(
      answers.filter(({ status, body }) => status !== 200 && body.code !== 'task_closed'),
    ).toEqual([]);
    expect(await leftBehind(instance)).toEqual([]);
  });
});

test('items that are completed at the same time are all counted and collected', async () => {
  const list = Array.from({ length: 12 }, (_, n) => `${n}`.repeat(500));
  const instance = await app.run(
    'start -> a -> end',
    { a: task(each('list', { collect: 'item' })) },
    { list },
  );
  await Promise.all(
    (await openTasks(system, instance)).map((one) =>
      ok(ann.command(one, 'complete', { claim: true })),
    ),
  );
  expect(await app.read(instance)).toMatchObject({
    status: 'completed',
    variables: { results: list },
  });
  expect(
    await query('SELECT key FROM instance_parts WHERE instance_id = $1', [instance.id]),
  ).toHaveLength(2);
});

test('a manager can take the choice at a split that nobody has come before', async () => {
  const instance = await app.run('start -> g -> yes; g -> no', { g: exclusive() });
  const [choice] = await openTasks(system, instance);
  await refused(ann.command(choice, 'claim'), 'not_eligible');
  await ok(manager.command(choice, 'complete', { claim: true, outputs: { chosenFlow: 'g-no' } }));
  expect(await app.tasksAt(instance)).toEqual(['no']);
});

test('the list filters and pages', async () => {
  const processId = await app.deploy('start -> g -> [ok] a', { g: exclusive() });
  const [fine, failed, gone] = [
    await app.start(processId, { ok: true }, '50%'),
    await app.start(processId, {}, '500'),
    await app.start(processId),
  ];
  await ok(manager.post(`/instances/${gone.id}/cancel`));
  const ids = async (filter: string) =>
    (await listAll(manager, `/instances?processId=${processId}&limit=1&${filter}`)).map(
      ({ id }) => id,
    );
  expect(await ids('')).toEqual([gone.id, failed.id, fine.id]);
  expect(await ids('hasIncident=true')).toEqual([failed.id]);
  expect(await ids('hasIncident=false&status=active')).toEqual([fine.id]);
  expect([await ids('q=0%25'), await ids('businessKey=500')]).toEqual([[fine.id], [failed.id]]);
  const listed = await listAll(manager, `/instances?processId=${processId}`);
  expect(listed.map(({ openTasks }) => openTasks)).toEqual([
    [],
    [],
    [{ name: 'a', holderName: null }],
  ]);
});

test('D1 people see where what they started is waiting, and no data', async () => {
  const starter = await person();
  const called = await app.deploy('start -> sign', { sign: task(assign({ assignee: ann.id })) });
  const processId = await app.deploy('start -> c', { c: call(called) });
  await app.start(processId);
  const { id } = await ok(
    starter.post('/instances', { processId, variables: { note: 'my secret' } }),
  );
  const mine = await listAll(starter, '/instances/mine');
  expect(mine).toMatchObject([
    { id, steps: [{ name: 'sign', holder: ann.id, holderName: ann.id }] },
  ]);
  expect(JSON.stringify(mine)).not.toContain('my secret');
});
