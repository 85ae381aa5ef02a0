import { memoize } from 'es-toolkit';
import { expect, test } from 'vitest';
import { decision, dmn } from '@/engine/model/testing/models';
import { nobody } from '@/lib/testing/api';
import { leadOf, person, scoped, service } from '@/lib/testing/people';
import { ENDPOINTS } from './protocol';
import {
  CAUGHT,
  deploy,
  external,
  line,
  modelerForm,
  RECEIVE,
  rest,
  review,
  send,
  START,
  start,
} from './testing/camunda';

const system = await service();
const callers = {
  nobody,
  owner: await person({ id: 'owner', groups: ['clerks'] }),
  worker: await person(),
  lead: await leadOf(system, { processes: ['review'] }),
  'lead elsewhere': await leadOf(system, { processes: ['other'] }),
  auditor: await person({ access: 'auditor' }),
  manager: await person({ access: 'manager' }),
  admin: await person({ access: 'admin' }),
  service: await service({ access: 'worker' }),
  'jobs:work': await scoped('jobs:work'),
  'jobs:other': await scoped('jobs:other'),
  'start:review': await scoped('start:review'),
  'start:other': await scoped('start:other'),
  messages: await scoped('messages'),
  deploy: await scoped('deploy'),
  read: await scoped('read'),
  scim: await scoped('scim'),
};
type Kind = keyof typeof callers;

await deploy(system, line('review', [START, review('clerks')]));
await deploy(system, line('work', [START, external('work')], CAUGHT));
await deploy(system, line('wait', [START, RECEIVE]));
const decisionForm = modelerForm({ 'd.dmn': dmn(decision('review', '1')) });
await rest(system, 'POST /deployment/create', decisionForm);

const MANAGERS: Kind[] = ['lead', 'manager', 'admin'];
const OVERSEERS: Kind[] = [...MANAGERS, 'auditor', 'read'];
const UNSCOPED: Kind[] = [...MANAGERS, 'owner', 'worker', 'lead elsewhere', 'auditor', 'service'];
const READERS: Kind[] = [...UNSCOPED, 'read'];
const WORKERS: Kind[] = ['admin', 'jobs:work'];
const ANYBODY = Object.keys(callers).slice(1) as Kind[];

type Row = [who: Kind[], body?: object];
const topics = [{ topicName: 'work', lockDuration: 1 }];
const lists = (path: string, who: Kind[]) =>
  Object.fromEntries(
    ['GET', 'POST'].flatMap((method) =>
      ['', '/count'].map((end) => [`${method} ${path}${end}`, [who] as Row]),
    ),
  );
const atDefinition = (address: string): Record<string, Row> => ({
  [`GET /process-definition/${address}`]: [[...READERS, 'deploy']],
  [`GET /process-definition/${address}/xml`]: [[...READERS, 'deploy']],
  [`POST /process-definition/${address}/start`]: [[...UNSCOPED, 'start:review']],
  [`POST /process-definition/${address}/submit-form`]: [[...UNSCOPED, 'start:review']],
  [`POST /decision-definition/${address}/evaluate`]: [['admin', 'deploy']],
});

/** Who may call each route, with a body that they succeed with. */
const TABLE: Record<string, Row> = {
  'GET /version': [ANYBODY],
  'GET /engine': [ANYBODY],
  'POST /deployment/create': [['admin', 'deploy'], decisionForm],
  ...lists('/deployment', ['admin', 'deploy']),
  ...lists('/process-definition', [...READERS, 'deploy']),
  ...atDefinition('{id}'),
  ...atDefinition('key/{key}'),
  ...lists('/process-instance', [...OVERSEERS, 'lead elsewhere']),
  'GET /process-instance/{id}': [OVERSEERS],
  'DELETE /process-instance/{id}': [MANAGERS],
  'GET /process-instance/{id}/variables': [['admin']],
  'POST /process-instance/{id}/variables': [['admin'], { modifications: { n: { value: 2 } } }],
  'GET /process-instance/{id}/variables/{name}': [['admin']],
  'PUT /process-instance/{id}/variables/{name}': [['admin'], { value: 2 }],
  'POST /message': [['admin', 'messages'], { messageName: 'wait', all: true }],
  'POST /signal': [['admin', 'messages'], { name: 'any' }],
  ...lists('/external-task', [...WORKERS, 'jobs:other']),
  'GET /external-task/{id}': [WORKERS],
  'POST /external-task/fetchAndLock': [WORKERS, { workerId: 'w', maxTasks: 1, topics }],
  'POST /external-task/{id}/complete': [WORKERS, { workerId: 'w' }],
  'POST /external-task/{id}/failure': [WORKERS, { workerId: 'w' }],
  'POST /external-task/{id}/bpmnError': [WORKERS, { workerId: 'w', errorCode: 'DECLINED' }],
  'POST /external-task/{id}/lock': [WORKERS, { workerId: 'w', lockDuration: 1000 }],
  'POST /external-task/{id}/extendLock': [WORKERS, { workerId: 'w', newDuration: 1000 }],
  'POST /external-task/{id}/unlock': [WORKERS],
  ...lists('/task', READERS),
  'GET /task/{id}': [[...OVERSEERS, 'owner', 'service']],
  'GET /task/{id}/form-variables': [['owner']],
  'GET /task/{id}/variables': [['owner']],
  'POST /task/{id}/claim': [[...MANAGERS, 'owner'], { userId: 'owner' }],
  'POST /task/{id}/assignee': [[...MANAGERS, 'owner'], { userId: 'owner' }],
  'POST /task/{id}/unclaim': [[...MANAGERS, 'owner']],
  'POST /task/{id}/complete': [['owner']],
  'POST /task/{id}/submit-form': [['owner']],
};

async function newId(name: string): Promise<string> {
  if (name.includes('-definition')) return 'review:1';
  const isJob = name.includes('/external-task');
  const instance = await start(system, isJob ? 'work' : 'review', {
    variables: { n: { value: 1 } },
  });
  if (name.includes('/process-instance')) return instance.id;
  const list = isJob ? '/external-task' : '/task';
  const [{ id }] = await rest(system, `GET ${list}?processInstanceId=${instance.id}`);
  if (isJob)
    await rest(system, `POST ${list}/${id}/lock`, { workerId: 'w', lockDuration: 600_000 });
  if (name.endsWith('unclaim')) await rest(system, `POST ${list}/${id}/claim`, { userId: 'owner' });
  return id;
}

test('the table names every route', () => {
  expect(Object.keys(TABLE).sort()).toEqual(ENDPOINTS.map(({ name }) => name).sort());
});

test.each(Object.entries(TABLE))(
  '%s admits its callers and refuses the rest',
  async (name, [who, body]) => {
    const route = memoize(async (_round: number) =>
      name
        .replace('{id}', name.includes('{id}') ? await newId(name) : '')
        .replace('{key}', 'review')
        .replace('{name}', 'n'),
    );
    for (const kind of (Object.keys(callers) as Kind[]).filter((one) => !who.includes(one))) {
      const isHidden = kind === 'jobs:other' && name === 'GET /external-task/{id}';
      const { status } = await send(callers[kind], await route(0), body);
      expect.soft(status, kind).toBe(kind === 'nobody' ? 401 : isHidden ? 404 : 403);
    }
    // The first to be admitted sends the very request that the others were refused.
    for (const [index, kind] of who.entries()) {
      const { status, text } = await send(
        callers[kind],
        await route(name.startsWith('GET') ? 0 : index),
        body,
      );
      expect.soft(status, `${kind}: ${text}`).toBeLessThan(300);
    }
  },
);
