import { expect, test, vi } from 'vitest';
import { decision, dmn } from '@/engine/model/testing/models';
import { file, tag, type Shapes } from '@/engine/runtime/testing/draw';
import * as is from '@/engine/runtime/testing/shapes';
import { clock } from '@/lib/platform/basics/clock';
import { ok } from '@/lib/testing/api';
import { lineModel, type Step } from '@/lib/testing/line-model';
import { leadOf, person, scoped, service, team, unique } from '@/lib/testing/people';
import { NOW, resources, send, serveForTests } from './testing/client';

const { camunda } = serveForTests();

async function deployed(paths: string, shapes: Shapes = {}) {
  const admin = await service();
  const client = camunda(admin);
  const id = unique('process');
  const { processes } = await client.createDeployment(
    resources({ 'p.bpmn': file(paths, shapes, id) }),
  );
  const start = async (variables = {}) =>
    (await client.createProcessInstance({ processDefinitionId: id, variables })).processInstanceKey;
  const read = (processInstanceKey: string) =>
    client.getProcessInstance({ processInstanceKey }, NOW);
  return { admin, client, id, key: processes[0].processDefinitionKey, start, read };
}

async function withJob(more: Shapes = {}, paths = 'start -> work -> end') {
  const type = unique('type');
  const world = await deployed(paths, { work: is.job(is.jobType(type)), ...more });
  const asked = { type, timeout: 60_000, maxJobsToActivate: 5, requestTimeout: -1 };
  const activate = async (extra = {}) =>
    (await world.client.activateJobs({ ...asked, ...extra })).jobs;
  return { ...world, type, activate };
}

async function withTasks(steps: Partial<Step>[]) {
  const people = await team();
  const client = camunda(people.system);
  const id = unique('process');
  const all = steps.map((step) => ({ id: 'review', candidateGroups: people.group, ...step }));
  const deployment = await client.createDeployment(resources(lineModel(id, all)));
  const start = async (variables = {}) =>
    (await client.createProcessInstance({ processDefinitionId: id, variables })).processInstanceKey;
  const tasks = async (who: any, filter = {}) =>
    (await camunda(who).searchUserTasks({ filter: { processDefinitionId: id, ...filter } }, NOW))
      .items;
  return { ...people, client, id, deployment, start, tasks };
}

const refusal = (pending: Promise<unknown>, status: number, words = '') =>
  expect(pending).rejects.toMatchObject({ status, detail: expect.stringContaining(words) });

test('its worker signs in by client credentials, and an awaited start gives the result', async () => {
  const { client, id, key, type } = await withJob();
  const worker = camunda(await scoped(`jobs:${type}`), 'OAUTH').createJobWorker({
    jobType: type,
    maxParallelJobs: 5,
    jobTimeoutMs: 60_000,
    jobHandler: (job: any) => job.complete({ doubled: job.variables.n * 2 }),
  });
  const start = { processDefinitionKey: key, awaitCompletion: true, fetchVariables: ['doubled'] };
  const results = await Promise.all(
    [1, 2, 3].map((n) => client.createProcessInstance({ ...start, variables: { n } })),
  ).finally(() => worker.stop());
  expect(results.map(({ variables }) => variables)).toEqual(
    [2, 4, 6].map((doubled) => ({ doubled })),
  );
  expect(results[0]).toMatchObject({ processDefinitionId: id, processDefinitionVersion: 1 });
  await refusal(client.createProcessInstance({ ...start, requestTimeout: 30 }), 504, 'goes on');
  expect((await client.getTopology()).gatewayVersion).toBe('8.8.0');
});

test('an access token names its end, and ends then or with its token', async () => {
  const { id, token } = await service();
  const grant = (more = {}) => {
    const form = {
      grant_type: 'client_credentials',
      client_id: id,
      client_secret: token!,
      ...more,
    };
    return send({ token: null }, 'POST /oauth/token', new URLSearchParams(form));
  };
  const invalid = { status: 401, body: { error: 'invalid_client' } };
  expect(await grant({ client_id: 'other' })).toMatchObject(invalid);
  expect(await grant({ client_secret: 'wrong' })).toMatchObject(invalid);
  expect((await grant({ grant_type: 'password' })).body.error).toBe('unsupported_grant_type');
  const access = { token: (await grant()).body.access_token };
  const status = async () => (await send(access, 'GET /topology')).status;
  const { exp } = JSON.parse(Buffer.from(access.token.split('.')[1], 'base64url').toString());
  const later = vi.spyOn(clock, 'ms').mockReturnValue(exp * 1000);
  expect(await status()).toBe(401);
  later.mockRestore();
  expect(await status()).toBe(200);
  const admin = await service();
  const { items } = await ok(admin.get(`/users/${id}/tokens`));
  await ok(admin.delete(`/users/${id}/tokens/${items[0].id}`));
  expect(await status()).toBe(401);
});

test('a job fails, becomes an incident, and is resolved with new retries and variables', async () => {
  const { client, key, start, read, activate } = await withJob();
  const processInstanceKey = await start({ a: 1, b: 2 });
  const [job] = await activate({ fetchVariable: ['a'], worker: 'w' });
  expect(job).toMatchObject({ processInstanceKey, processDefinitionKey: key, worker: 'w' });
  expect([job.variables, job.retries, job.kind]).toEqual([{ a: 1 }, 3, 'BPMN_ELEMENT']);
  const { jobKey } = job;
  expect(await activate()).toEqual([]);
  await job.modifyRetries({ retries: 7 });
  await job.modifyJobTimeout({ newTimeoutMs: 0 });
  expect(await activate()).toMatchObject([{ jobKey, retries: 7 }]);
  await refusal(client.failJob({ jobKey, variables: { c: 1 } }), 400, 'variables');
  await client.failJob({ jobKey, retries: 1, retryBackOff: 60_000 });
  expect(await activate()).toEqual([]);
  await client.failJob({ jobKey, errorMessage: 'No paper' });

  const { items } = await client.searchIncidents(
    { filter: { processInstanceKey, state: 'ACTIVE' } },
    NOW,
  );
  expect(items).toMatchObject([{ jobKey, errorType: 'JOB_NO_RETRIES', errorMessage: 'No paper' }]);
  const [{ incidentKey, elementInstanceKey }] = items;
  expect(await client.getIncident({ incidentKey }, NOW)).toEqual(items[0]);
  expect((await client.searchProcessInstanceIncidents({ processInstanceKey }, NOW)).items).toEqual(
    items,
  );
  const auditor = camunda(await person({ access: 'auditor' }));
  expect((await auditor.getIncident({ incidentKey }, NOW)).errorMessage).not.toContain('paper');
  expect((await read(processInstanceKey)).hasIncident).toBe(true);

  await client.createElementInstanceVariables({ elementInstanceKey, variables: { a: 5 } });
  await client.createElementInstanceVariables({
    elementInstanceKey: processInstanceKey,
    variables: { b: '6' },
  });
  await client.updateJob({ jobKey, changeset: { retries: 9 } });
  await client.resolveIncident({ incidentKey });
  const [again] = await activate();
  expect(again).toMatchObject({ retries: 9, variables: { a: 5, b: '6' } });
  await again.complete();
  await refusal(again.complete(), 404);
  expect(await read(processInstanceKey)).toMatchObject({ state: 'COMPLETED', hasIncident: false });
  const found = await client.searchVariables({ filter: { processInstanceKey, name: 'b' } }, NOW);
  expect(found.items).toMatchObject([{ name: 'b', value: '"6"', processInstanceKey }]);
});

test('a job throws an error, which is an incident unless it is caught', async () => {
  const caught = is.boundary('work', is.error('LATE'));
  const { client, start, read, activate } = await withJob(
    { caught },
    'start -> work; caught -> end',
  );
  const keys = [await start(), await start()];
  const [first, second] = await activate();
  await first.error({ errorCode: 'LATE', variables: { why: 'snow' } });
  await second.error({ errorCode: 'OTHER' });
  expect((await read(keys[0])).state).toBe('COMPLETED');
  const filter = { processInstanceKey: keys[1], errorType: 'UNHANDLED_ERROR_EVENT' };
  expect((await client.searchIncidents({ filter }, NOW)).items).toHaveLength(1);
});

test('a task listener is told its task, and corrects it', async () => {
  const [type, ann] = [unique('type'), await person()];
  const listener = tag('zeebe:taskListener', { eventType: 'creating', type });
  const review = is.task(is.assign({ assignee: ann.id }), tag('zeebe:taskListeners', {}, listener));
  const { client, start } = await deployed('start -> review', { review });
  const processInstanceKey = await start();
  const [job] = (await client.activateJobs({ type, timeout: 9000, maxJobsToActivate: 1 })).jobs;
  expect(job).toMatchObject({ kind: 'TASK_LISTENER', listenerEventType: 'CREATING' });
  expect(job.userTask.assignee).toBe(ann.id);
  const result = { type: 'userTask', corrections: { priority: 80 } };
  await client.completeJob({ jobKey: job.jobKey, result });
  const { items } = await client.searchUserTasks({ filter: { processInstanceKey } }, NOW);
  expect(items).toMatchObject([{ priority: 80 }]);
});

test('definitions are deployed, found and read, and instances migrated and cancelled', async () => {
  const { client, id, key, start, read } = await deployed('start -> old', { old: is.task() });
  const processInstanceKey = await start();
  const xml = file('start -> renamed', { renamed: is.task() }, id);
  const deploy = async () =>
    (await client.createDeployment(resources({ 'q.bpmn': xml }))).processes;
  const [second] = await deploy();
  expect(second).toMatchObject({ processDefinitionVersion: 2, resourceName: 'q.bpmn' });
  expect(await deploy()).toEqual([second]);
  const { processDefinitionKey } = second;
  const versions = async (isLatestVersion: boolean) => {
    const filter = { processDefinitionId: id, isLatestVersion };
    return (await client.searchProcessDefinitions({ filter }, NOW)).items.map(
      (one: any) => one.version,
    );
  };
  expect([await versions(true), await versions(false)]).toEqual([[2], [1, 2]]);
  expect((await client.getProcessDefinition({ processDefinitionKey: key }, NOW)).version).toBe(1);
  expect(await client.getProcessDefinitionXml({ processDefinitionKey }, NOW)).toBe(xml);
  expect((await client.getStartProcessForm({ processDefinitionKey }, NOW))?.schema).toBeUndefined();
  await refusal(client.createDeployment(resources({ 'bad.bpmn': '<no' })), 400, 'bad.bpmn');

  const migrate = (mappingInstructions: object[], target = processDefinitionKey) =>
    client.migrateProcessInstance({
      processInstanceKey,
      targetProcessDefinitionKey: target,
      mappingInstructions,
    });
  await refusal(migrate([]), 409, 'old');
  await refusal(migrate([], (await deployed('start -> end')).key), 400, 'same process');
  await migrate([{ sourceElementId: 'old', targetElementId: 'renamed' }]);
  await client.cancelProcessInstance({ processInstanceKey });
  expect(await read(processInstanceKey)).toMatchObject({
    state: 'TERMINATED',
    processDefinitionKey,
  });
  await refusal(client.cancelProcessInstance({ processInstanceKey }), 404);
});

test('a decision is evaluated by its id, or at the version of its key', async () => {
  const [client, id] = [camunda(await service()), unique('decision')];
  const deploy = async (feel: string) =>
    (await client.createDeployment(resources({ 'd.dmn': dmn(decision(id, feel)) }))).decisions[0];
  const { decisionDefinitionKey } = await deploy('n + 1');
  await deploy('{twice: n * 2}');
  const evaluate = (which: object) => client.evaluateDecision({ ...which, variables: { n: 4 } });
  expect(await evaluate({ decisionDefinitionKey })).toMatchObject({
    output: '5',
    failureMessage: '',
  });
  expect((await evaluate({ decisionDefinitionId: id })).output).toBe('{"twice":8}');
  await refusal(evaluate({ decisionDefinitionId: 'unknown' }), 404);
});

test('messages are kept or correlated, and signals broadcast', async () => {
  const name = unique('name');
  const { client, start, read } = await deployed('start -> paid -> told -> end', {
    paid: is.catching(is.message(name, 'order')),
    told: is.catching(is.signal(name)),
  });
  const early = { name, correlationKey: 'a', timeToLive: 60_000, messageId: 'once' };
  await client.publishMessage(early);
  await expect(client.publishMessage(early)).rejects.toMatchObject({ title: 'ALREADY_EXISTS' });
  await refusal(client.correlateMessage({ name, correlationKey: 'b' }, NOW), 404, name);
  const keys = [await start({ order: 'a' }), await start({ order: 'b' })];
  const correlated = await client.correlateMessage({ name, correlationKey: 'b' }, NOW);
  expect(correlated.processInstanceKey).toBe(keys[1]);
  await client.broadcastSignal({ signalName: name });
  for (const key of keys) expect((await read(key)).state).toBe('COMPLETED');
});

test('a person finds, takes, changes and completes a task, and a service cannot', async () => {
  const form = [{ type: 'number', key: 'amount' }];
  const { ann, bob, outsider, manager, client, group, deployment, start, tasks } = await withTasks([
    { form },
  ]);
  expect(deployment.forms).toMatchObject([{ formId: 'review_form', resourceName: 'review.form' }]);
  const processInstanceKey = await start({ amount: 5 });
  const [task] = await tasks(ann, { state: 'CREATED', candidateGroup: group.toUpperCase() });
  expect(task).toMatchObject({ name: 'review', processInstanceKey, candidateGroups: [group] });
  expect([await tasks(outsider), await tasks(ann, { candidateGroup: 'other' })]).toEqual([[], []]);
  const [asAnn, which] = [camunda(ann), { userTaskKey: task.userTaskKey }];
  expect(await asAnn.getUserTask(which, NOW)).toEqual(task);
  expect((await asAnn.getUserTaskForm(which, NOW)).formId).toBe('review_form');
  const { items } = await asAnn.searchUserTaskVariables(which, NOW);
  expect(items).toMatchObject([{ name: 'amount', value: '5' }]);

  await asAnn.assignUserTask({ ...which, assignee: ann.id });
  const toBob = { ...which, assignee: bob.id };
  await refusal(camunda(bob).assignUserTask({ ...toBob, allowOverride: false }), 409, ann.id);
  expect(await tasks(bob)).toEqual([]);
  await asAnn.unassignUserTask(which);
  expect(await tasks(bob, { assignee: { $exists: false } })).toHaveLength(1);
  await client.assignUserTask(toBob);
  const changeset = { priority: 70, dueDate: '2099-01-01T00:00:00.000Z' };
  await camunda(manager).updateUserTask({ ...which, changeset });
  await refusal(
    client.updateUserTask({ ...which, changeset: { candidateUsers: [] } }),
    400,
    'candidateUsers',
  );
  await refusal(client.completeUserTask(which), 403, 'is a service');
  const complete = (amount: unknown) =>
    camunda(bob).completeUserTask({ ...which, variables: { amount } });
  await refusal(complete('much'), 400, 'amount');
  await complete(6);
  expect(await tasks(bob)).toMatchObject([{ state: 'COMPLETED', assignee: bob.id, ...changeset }]);
  await refusal(client.assignUserTask(toBob), 404);
});

test('a search shows a lead only their team’s work', async () => {
  const { system, id, start, tasks } = await withTasks([{}]);
  await start();
  const broken = await deployed('start -> split -> [false] a; split -> [false] b', {
    split: is.exclusive(),
  });
  await broken.start();
  for (const [processes, count] of [
    [[id, broken.id], 1],
    [['other'], 0],
  ] as const) {
    const lead = await leadOf(system, { processes });
    const total = async (what: string, processDefinitionId: string) =>
      (await send(lead, `POST /${what}/search`, { filter: { processDefinitionId } })).body.page
        .totalItems;
    const seen = [await total('process-instances', id), await total('incidents', broken.id)];
    expect([...seen, (await tasks(lead)).length]).toEqual([count, count, count]);
  }
});

test('pages by offset and by cursor agree, both ways, whatever the sort', async () => {
  const manager = await person({ access: 'manager' });
  const prefix = unique('paged_');
  for (const at of [3, 1, 4, 1, 5, 0, 2]) {
    const name = `${prefix} ${at}${at % 2 ? 'é'.repeat(200) : ''}`;
    await ok(manager.post('/tasks', { name, dueAt: at > 2 ? `209${at}-01-01T00:00:00Z` : null }));
  }
  const filter = { name: { $like: `${prefix} ?*` } };
  const sorts = [[], [{ field: 'name' }], [{ field: 'dueDate', order: 'DESC' }, { field: 'name' }]];
  for (const sort of sorts) {
    const read = async (page: object) =>
      (await send(manager, 'POST /user-tasks/search', { filter, sort, page })).body;
    const all = await read({});
    expect(all.page).toMatchObject({ totalItems: 7, hasMoreTotalItems: false });
    for (let from = 0; from < 7; from++) {
      const { items, page } = await read({ from, limit: 1 });
      expect(items).toEqual([all.items[from]]);
      expect((await read({ after: page.endCursor })).items).toEqual(all.items.slice(from + 1));
      const earlier = await read({ before: page.startCursor, limit: 2 });
      expect(earlier.items).toEqual(all.items.slice(0, from).slice(-2));
    }
  }
});

test('filters take operators and alternatives', async () => {
  const { client, id, start } = await deployed('start -> wait', { wait: is.task() });
  const [a, b, c] = [await start(), await start(), await start()];
  await client.cancelProcessInstance({ processInstanceKey: b });
  const keys = async (filter: object) => {
    const asked = {
      filter: { processDefinitionId: id, ...filter },
      sort: [{ field: 'startDate' }],
    };
    return (await client.searchProcessInstances(asked, NOW)).items.map(
      (one: any) => one.processInstanceKey,
    );
  };
  expect(await keys({ state: { $neq: 'ACTIVE' } })).toEqual([b]);
  expect(await keys({ processInstanceKey: { $notIn: [a] }, endDate: { $exists: false } })).toEqual([
    c,
  ]);
  expect(await keys({ $or: [{ state: 'TERMINATED' }, { processInstanceKey: c }] })).toEqual([b, c]);
  expect(await keys({ startDate: { $lt: '2000-01-01T00:00:00Z' } })).toEqual([]);
  expect(await keys({ tenantId: '<default>', hasIncident: false })).toEqual([a, b, c]);
});

test.each([
  ['POST /batch-operations/search', {}, 404, '/v2/batch-operations/search'],
  ['POST /process-instances', { processDefinitionId: 'p', tags: ['a'] }, 400, 'tags'],
  [
    'POST /process-instances',
    { processDefinitionId: 'p', startInstructions: [{}] },
    400,
    'startInstructions',
  ],
  ['POST /process-instances', { processDefinitionId: 'p', tenantId: 'other' }, 400, 'tenantId'],
  ['POST /process-instances', {}, 400, 'processDefinitionKey'],
  ['POST /process-instances/search', { filter: { hasRetriesLeft: false } }, 400, 'hasRetriesLeft'],
  ['POST /process-instances/search', { filter: { $or: [{ elementId: 'a' }] } }, 400, 'elementId'],
  ['POST /process-instances/search', { filter: { state: { $near: 'a' } } }, 400, '$near'],
  ['POST /process-instances/search', { filter: 'all' }, 400, 'filter'],
  ['POST /process-instances/search', { sort: [{ field: 'constructor' }] }, 400, 'constructor'],
  ['POST /process-instances/search', { page: { after: 'WyJ4Il0=' } }, 400, 'cursor'],
  ['POST /user-tasks/search', { filter: { localVariables: [{}] } }, 400, 'localVariables'],
  ['POST /incidents/search', { filter: { state: 'RESOLVED' } }, 400, 'state'],
  ['POST /variables/search', {}, 400, 'processInstanceKey'],
  ['GET /process-instances/999999999', undefined, 404, '999999999'],
])('%s refuses %j by name', async (route, body, status, name) => {
  const answer = await send(await service(), route, body);
  expect(answer).toMatchObject({ status, body: { status, detail: expect.stringContaining(name) } });
});
