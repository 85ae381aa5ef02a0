import { expect, test } from 'vitest';
import { decision, dmn } from '@/engine/model/testing/models';
import { ok } from '@/lib/testing/api';
import { leadOf, person, scoped, team, unique } from '@/lib/testing/people';
import { DEFINITIONS, DEPLOYMENTS, INSTANCES, JOBS } from './store/listings';
import { TASKS } from './store/task-listing';
import {
  deploy,
  line,
  modelerForm,
  RECEIVE,
  rest,
  review,
  send,
  START,
  start,
} from './testing/camunda';

const { group, ann, bob, outsider, manager, system } = await team();

async function model(...elements: string[]) {
  const key = unique('process');
  await deploy(system, line(key, elements));
  return key;
}
const ids = async (who, route: string, body?: object) =>
  (await rest(who, route, body)).map(({ id }) => id);
const outcome = async (...request: Parameters<typeof send>) => {
  const { status, body } = await send(...request);
  return [status, body?.type, body?.message].filter(Boolean).join(' ');
};

test('Camunda Modeler checks the connection, deploys, and runs, also a second time', async () => {
  const key = unique('process');
  const modeler = await scoped('deploy', `start:${key}`);
  expect(await rest(modeler, 'GET /deployment?maxResults=0')).toEqual([]);
  expect((await rest(modeler, 'GET /version')).version).toMatch(/^7\./);
  const xml = line(key, [START, RECEIVE]);
  for (let press = 0; press < 2; press++) {
    const [definition]: any[] = Object.values(
      (await deploy(modeler, xml)).deployedProcessDefinitions,
    );
    expect(definition).toMatchObject({ key, version: 1, resource: 'diagram.bpmn' });
    expect(await rest(modeler, `GET /engine/default/process-definition/${definition.id}`)).toEqual(
      definition,
    );
    expect(
      await rest(modeler, `POST /process-definition/${definition.id}/start`, {
        businessKey: 'default',
      }),
    ).toMatchObject({ definitionId: definition.id, businessKey: 'default', ended: false });
  }
  expect((await rest(modeler, `GET /process-definition/key/${key}/xml`)).bpmn20Xml).toBe(xml);
  expect((await rest(ann, `GET /process-definition/key/${key}/xml`)).bpmn20Xml).not.toContain(
    'versionTag',
  );
  await deploy(modeler, line(key, [START]));
  expect(await ids(ann, `GET /process-definition?key=${key}&latestVersion=true`)).toEqual([
    `${key}:2`,
  ]);

  expect(
    await outcome(modeler, 'POST /deployment/create', modelerForm({ 'a.bpmn': '<a' })),
  ).toMatch(/^400 ParseException ENGINE-09005 Could not parse BPMN process\.\n\* a\.bpmn: /);
  const form = modelerForm({ 'a.bpmn': xml });
  form.append('tenant-id', 'acme');
  expect(await outcome(modeler, 'POST /deployment/create', form)).toMatch(/^400 .* tenant-id: /);
});

test('a process that names its starters is hidden from other people', async () => {
  const key = unique('process');
  const restricted = `camunda:candidateStarterGroups="${group}" isExecutable`;
  await deploy(system, line(key, [START, RECEIVE]).replace('isExecutable', restricted));
  expect(await ids(ann, `GET /process-definition?key=${key}`)).toHaveLength(1);
  expect(await ids(outsider, `GET /process-definition?key=${key}`)).toEqual([]);
  expect(await outcome(outsider, `GET /process-definition/${key}:1`)).toMatch(/^403/);
});

const key = await model(START, RECEIVE);
const JSON_OBJECT = { serializationDataFormat: 'application/json', objectTypeName: 'a.Order' };

test.each([
  [{ value: [1] }, 'Json', '[1]'],
  [{ type: 'Long', value: '42' }, 'Integer', 42],
  [{ type: 'Boolean', value: 'false' }, 'Boolean', false],
  [{ type: 'String' }, 'Null', null],
  [{ type: 'Object', value: '{"a":1}', valueInfo: JSON_OBJECT }, 'Json', '{"a":1}'],
  [{ type: 'Date', value: '2030-01-31T09:00:00.000+0200' }, 'Date', '2030-01-31T07:00:00.000+0000'],
])('the variable %j comes back as %s', async (v, type, value) => {
  const { variables } = await start(system, key, { variables: { v }, withVariablesInReturn: true });
  expect(variables).toEqual({ v: { type, value, valueInfo: {} } });
});

test.each([
  ['{"type":"Long","value":9007199254740993}', 'Send it as text'],
  ['{"type":"Long","value":"9007199254740993"}', 'Send it as text'],
  ['{"type":"Json","value":"{\\"n\\":9007199254740993}"}', 'v.n: This number'],
  ['{"type":"Json","value":"\\"\\\\u0000\\""}', 'NUL'],
  ['{"type":"Json","value":"{"}', 'not of the type json'],
  ['{"type":"Integer","value":2147483648}', 'not of the type integer'],
  ['{"type":"Date","value":"2030-02-31T09:00:00.000+0000"}', 'not of the type date'],
  ['{"type":"File","value":"AA=="}', 'the type "File"'],
  [
    '{"type":"Object","value":"rO0","valueInfo":{"serializationDataFormat":"x"}}',
    'application/json',
  ],
  ['{"value":1,"valueInfo":{"transient":true}}', 'transient'],
  ['{"name":"Ann"}', 'Give a variable as'],
  ['5', 'Give a variable as'],
])('the variable %s is refused', async (v, words) => {
  const said = await outcome(
    system,
    `POST /process-definition/key/${key}/start`,
    `{"variables":{"v":${v}}}`,
  );
  expect(said).toMatch(/^400 InvalidRequestException/);
  expect(said).toContain(words);
});

test.each([
  ['GET /history/task', undefined, '404', 'GET /engine-rest/history/task'],
  ['GET /task?owner=ann', undefined, '400', 'owner'],
  ['GET /task?sortBy=created', undefined, '400', 'sortOrder'],
  ['POST /task', { orQueries: [{}] }, '400', 'orQueries'],
  [
    `POST /process-definition/key/${key}/start`,
    { startInstructions: [{}] },
    '400',
    'startInstructions',
  ],
  ['DELETE /process-instance/1?skipCustomListeners=true', undefined, '400', 'skipCustomListeners'],
  ['POST /signal', { name: 'a', executionId: '1' }, '400', 'executionId'],
  ['GET /process-instance/0f1e-2d3c', undefined, '404', '0f1e-2d3c'],
])('%s is refused by name', async (route, body, status, name) => {
  expect(await outcome(system, route, body)).toMatch(new RegExp(`^${status} .*${name}`));
});

test('an instance is listed, read, changed and deleted, and is then gone', async () => {
  const key = await model(START, RECEIVE);
  const [a, b] = [
    await start(system, key, { businessKey: 'a', skipIoMappings: false }),
    await start(system, key),
  ];
  const list = `GET /process-instance?processDefinitionKey=${key}`;
  expect(await rest(manager, list)).toEqual([a, b]);
  expect(await ids(manager, `${list}&sortBy=instanceId&sortOrder=desc&firstResult=1`)).toEqual([
    a.id,
  ]);
  expect(await rest(await leadOf(system, { processes: ['other'] }), list)).toEqual([]);

  const path = `/process-instance/${a.id}`;
  await rest(system, `PUT ${path}/variables/x`, { value: '{"n":1}', type: 'Json' });
  await rest(system, `POST ${path}/variables`, {
    modifications: { y: { value: 2 } },
    deletions: [],
  });
  expect(await rest(system, `GET ${path}/variables`)).toMatchObject({
    x: { value: { n: 1 } },
    y: { value: 2 },
  });
  expect((await rest(system, `GET ${path}/variables/x?deserializeValue=false`)).value).toBe(
    '{"n":1}',
  );
  expect(await outcome(manager, `DELETE ${path}`)).toBe('204');
  expect(await outcome(manager, `GET ${path}`)).toMatch(/^404/);
  expect(await outcome(manager, `DELETE ${path}`)).toMatch(/^404/);
  expect(await outcome(manager, `DELETE ${path}?failIfNotExists=false`)).toBe('204');
  expect(await ids(manager, list)).toEqual([b.id]);
});

test('a message reaches exactly one instance, or all, or is refused and reaches none', async () => {
  const messageName = await model(START, RECEIVE);
  const waiting: string[] = [];
  for (const n of [0, 1, 2, 3, 4])
    waiting.push(
      (await start(system, messageName, { businessKey: `k${n}`, variables: { n: { value: n } } }))
        .id,
    );
  const reached = async (body: object) =>
    (await rest(system, 'POST /message', { messageName, resultEnabled: true, ...body })).map(
      ({ execution }) => waiting.indexOf(execution.processInstanceId),
    );
  for (const body of [{}, { businessKey: 'none' }, { correlationKeys: { n: { value: 9 } } }])
    await expect(reached(body)).rejects.toThrow(/400 .*Cannot correlate/);
  expect(await reached({ businessKey: 'k1' })).toEqual([1]);
  expect(await reached({ correlationKeys: { n: { value: 3 } } })).toEqual([3]);
  expect(await reached({ processInstanceId: waiting[0] })).toEqual([0]);
  expect(await reached({ all: true })).toEqual([2, 4]);

  const keyless = await start(system, messageName);
  await expect(reached({ correlationKeys: { n: { value: 9 } } })).rejects.toThrow('400');
  expect((await rest(system, `GET /process-instance/${keyless.id}`)).ended).toBe(false);
});

test('a message and a signal start processes', async () => {
  const event = (kind: string) =>
    `<startEvent id="start"><${kind}EventDefinition ${kind}Ref="${kind}"/></startEvent>`;
  const messageName = await model(event('message'), review(group));
  const body = { messageName, businessKey: 'B', resultEnabled: true };
  expect(await rest(system, 'POST /message', body)).toMatchObject([
    {
      resultType: 'ProcessDefinition',
      processInstance: { businessKey: 'B', definitionKey: messageName },
    },
  ]);
  const name = await model(event('signal'), review(group));
  expect(await outcome(system, 'POST /signal', { name })).toBe('204');
  expect(await rest(system, `GET /process-instance/count?processDefinitionKey=${name}`)).toEqual({
    count: 1,
  });
});

test('a person lists, claims and completes their own tasks, and a service cannot', async () => {
  const key = await model(START, review(group), RECEIVE);
  const variables = { amount: { value: 5 } };
  const instance = await start(system, key, { businessKey: key, variables });
  const list = `GET /task?processDefinitionKey=${key}`;
  const [task] = await rest(ann, list);
  expect(task).toMatchObject({ name: 'Review', assignee: null, processDefinitionId: `${key}:1` });
  const path = `/task/${task.id}`;
  expect(await rest(ann, `GET ${path}`)).toEqual(task);
  expect(await rest(outsider, list)).toEqual([]);
  expect(await outcome(ann, `${list}&candidateUser=${bob.id}`)).toMatch(/^403/);
  const counts = (...filters: string[]) =>
    Promise.all(filters.map(async (filter) => (await rest(manager, `${list}&${filter}`)).length));
  const offered = [`candidateGroup=${group}`, `candidateUser=${bob.id}`, 'unassigned=true'];
  const matching = [
    ...offered,
    'nameLike=%25rev%25',
    `processInstanceBusinessKey=${key}`,
    'assigned=false',
  ];
  expect(await counts(...matching)).toEqual(matching.map(() => 1));
  expect(
    await counts(`candidateUser=${outsider.id}`, 'createdBefore=2000-01-01T00:00:00.000%2B0100'),
  ).toEqual([0, 0]);

  expect(await outcome(system, `POST ${path}/claim`, { userId: system.id })).toMatch(
    /^403 .* is a service/,
  );
  expect(await outcome(ann, `POST ${path}/claim`, { userId: bob.id })).toMatch(/^403/);
  await rest(system, `POST ${path}/claim`, { userId: bob.id });
  expect(
    await counts(...offered, `assignee=${bob.id}`, `${offered[0]}&includeAssignedTasks=true`),
  ).toEqual([0, 0, 0, 1, 1]);
  expect(await rest(ann, list)).toEqual([]);
  for (const who of [ann, manager])
    expect(await outcome(who, `POST ${path}/claim`, { userId: ann.id })).toMatch(
      /^500 TaskAlreadyClaimedException/,
    );
  await rest(bob, `POST ${path}/unclaim`);
  await rest(manager, `POST ${path}/assignee`, { userId: ann.id });

  expect(await outcome(system, `POST ${path}/complete`)).toMatch(/^403 .* is a service/);
  expect(await outcome(manager, `GET ${path}/form-variables`)).toMatch(/^403/);
  expect(await rest(ann, `GET ${path}/form-variables`)).toMatchObject(variables);
  const body = { variables: { approved: { value: true } }, withVariablesInReturn: true };
  expect(await rest(ann, `POST ${path}/complete`, body)).toMatchObject({
    ...variables,
    ...body.variables,
  });
  expect((await ok(system.get(`/instances/${instance.id}`))).variables.approved).toBe(true);
  expect(await outcome(ann, `GET ${path}`)).toMatch(/^404/);
  expect(await outcome(ann, `POST ${path}/complete`, { variables })).toMatch(/^404/);
});

test('every filter and sort of every list makes a valid statement', async () => {
  const admin = await person({ access: 'admin' });
  for (const [path, { filters, sorts }] of Object.entries({
    ...{ task: TASKS, 'process-instance': INSTANCES, 'process-definition': DEFINITIONS },
    ...{ deployment: DEPLOYMENTS, 'external-task': JOBS },
  })) {
    const body = Object.entries(filters).map(([name, { schema }]) => [
      name,
      ['1', '2030-01-31T09:00:00.000+0100'].find((value) => schema.safeParse(value).success),
    ]);
    const sorting = Object.keys(sorts).map((sortBy) => ({ sortBy, sortOrder: 'desc' }));
    expect(body.filter(([, value]) => !value)).toEqual([]);
    expect(await rest(admin, `POST /${path}`, { ...Object.fromEntries(body), sorting })).toEqual(
      [],
    );
  }
});

test('a decision gives typed rows, by key or by id', async () => {
  const id = unique('decision');
  for (const feel of ['n + 1', 'n + 2'])
    await rest(
      system,
      'POST /deployment/create',
      modelerForm({ 'd.dmn': dmn(decision(id, feel)) }),
    );
  const value = async (address: string) => {
    const [row] = await rest(system, `POST /decision-definition/${address}/evaluate`, {
      variables: { n: { value: 1, type: 'Integer' } },
    });
    return Object.values(row);
  };
  expect(await value(`key/${id}`)).toEqual([{ type: 'Integer', value: 3, valueInfo: {} }]);
  expect(await value(`${id}:1`)).toMatchObject([{ value: 2 }]);
});
