import { expect, test } from 'vitest';
import { CALLER_KINDS, newWorld, type CallerKind, type World } from '@/app/api/testing/world';
import { file } from '@/engine/runtime/testing/draw';
import { findDefinition } from '@/lib/processes/deployments/find-definition';
import { ENDPOINTS } from './protocol';
import { send } from './testing/client';

const ADMIN: CallerKind[] = ['admin'];
const IN_CHARGE: CallerKind[] = ['lead', 'manager', ...ADMIN];
const OVERSEERS: CallerKind[] = [...IN_CHARGE, 'auditor', 'scope read'];
const ANY_OVERSEER: CallerKind[] = [...OVERSEERS, 'lead elsewhere'];
const READERS: CallerKind[] = [...ANY_OVERSEER, 'worker', 'owner', 'service'];
const WORKERS: CallerKind[] = [...ADMIN, 'scope jobs', 'scope jobs:work'];
const SENDERS: CallerKind[] = [...ADMIN, 'scope messages'];
const DEPLOYERS: CallerKind[] = [...ADMIN, 'scope deploy'];
const EVERYBODY = CALLER_KINDS.filter((kind) => kind !== 'nobody');

const definitionKey = async ({ id }: World) => (await findDefinition(await id('processes')))!.id;

function model() {
  const form = new FormData();
  form.append('resources', new File([file('start -> end')], 'p.bpmn'));
  return form;
}

/** Who is let in, what the key names, and a valid body. */
type Row = [who: CallerKind[], of?: string, body?: object | ((world: World) => unknown)];

const ROUTES: Record<string, Row> = {
  'GET /topology': [EVERYBODY],
  'POST /oauth/token': [
    [...CALLER_KINDS],
    '',
    ({ owner }) =>
      new URLSearchParams({
        grant_type: 'client_credentials',
        client_id: owner.id,
        client_secret: owner.token!,
      }),
  ],
  'POST /deployments': [DEPLOYERS, '', model],
  'POST /decision-definitions/evaluation': [
    DEPLOYERS,
    '',
    async ({ id }) => ({ decisionDefinitionId: await id('decisions') }),
  ],
  'POST /process-definitions/search': [[...READERS, 'scope deploy']],
  'GET /process-definitions/{key}': [[...READERS, 'scope deploy'], 'definition'],
  'GET /process-definitions/{key}/xml': [[...READERS, 'scope deploy'], 'definition'],
  'GET /process-definitions/{key}/form': [READERS, 'definition'],
  'POST /process-instances': [
    [...READERS.filter((kind) => kind !== 'scope read'), 'scope start'],
    '',
    async (world) => ({ processDefinitionKey: await definitionKey(world) }),
  ],
  'POST /process-instances/search': [ANY_OVERSEER],
  'GET /process-instances/{key}': [[...OVERSEERS, 'scope start'], 'started by a token'],
  'POST /process-instances/{key}/cancellation': [IN_CHARGE, 'instances'],
  'POST /process-instances/{key}/migration': [
    ADMIN,
    'instances',
    async (world) => ({ targetProcessDefinitionKey: await definitionKey(world) }),
  ],
  'POST /process-instances/{key}/incidents/search': [OVERSEERS, 'instances'],
  'PUT /element-instances/{key}/variables': [ADMIN, 'instances', { variables: { a: 1 } }],
  'POST /variables/search': [
    ADMIN,
    '',
    async ({ id }) => ({ filter: { processInstanceKey: await id('instances') } }),
  ],
  'POST /incidents/search': [ANY_OVERSEER],
  // The incident is in no team's process.
  'GET /incidents/{key}': [OVERSEERS.filter((kind) => kind !== 'lead'), 'incidents'],
  'POST /incidents/{key}/resolution': [ADMIN, 'incidents'],
  'POST /jobs/activation': [
    WORKERS,
    '',
    { type: 'work', timeout: 1, maxJobsToActivate: 1, requestTimeout: -1 },
  ],
  'POST /jobs/{key}/completion': [WORKERS, 'jobs'],
  'POST /jobs/{key}/failure': [WORKERS, 'jobs'],
  'POST /jobs/{key}/error': [WORKERS, 'jobs', { errorCode: 'LATE' }],
  'PATCH /jobs/{key}': [WORKERS, 'jobs', { changeset: { retries: 2 } }],
  'POST /messages/publication': [SENDERS, '', { name: 'paid' }],
  'POST /messages/correlation': [SENDERS, '', { name: 'paid' }],
  'POST /signals/broadcast': [SENDERS, '', { signalName: 'closed' }],
  'POST /user-tasks/search': [READERS],
  'GET /user-tasks/{key}': [[...OVERSEERS, 'owner', 'service'], 'tasks'],
  'GET /user-tasks/{key}/form': [['owner'], 'tasks'],
  'POST /user-tasks/{key}/variables/search': [['owner'], 'tasks'],
  'POST /user-tasks/{key}/assignment': [
    [...IN_CHARGE, 'owner'],
    'tasks',
    ({ owner }) => ({ assignee: owner.id }),
  ],
  'DELETE /user-tasks/{key}/assignee': [[...IN_CHARGE, 'owner'], 'tasks'],
  'POST /user-tasks/{key}/completion': [['owner'], 'tasks'],
  'PATCH /user-tasks/{key}': [IN_CHARGE, 'tasks', { changeset: { priority: 1 } }],
};

test('every route has a row', () => {
  expect(Object.keys(ROUTES).sort()).toEqual(ENDPOINTS.map(({ name }) => name).sort());
});

/** These use up what they name. */
const USES_UP = /completion|failure|error|cancellation|resolution|assignee/;

let shared: World | undefined;

test.each(Object.entries(ROUTES))('who may %s', async (route, [who, of, body]) => {
  const fresh = () => newWorld('http://127.0.0.1/unused');
  let world = USES_UP.test(route) ? await fresh() : (shared ??= await fresh());
  const admitted: CallerKind[] = [];
  for (const kind of CALLER_KINDS) {
    const key = of && (await (of === 'definition' ? definitionKey(world) : world.id(of)));
    const given = typeof body === 'function' ? await body(world) : body;
    const { status, body: answer } = await send(
      await world.caller(kind),
      route.replace('{key}', key ?? ''),
      given,
    );
    expect(status, JSON.stringify(answer)).toBeOneOf([200, 204, 401, 403, 404, 409]);
    if (status >= 300 && !answer.detail.startsWith('Nothing waits')) continue;
    admitted.push(kind);
    if (USES_UP.test(route)) world = await fresh();
  }
  expect(admitted.sort()).toEqual([...who].sort());
});

test('only those who read variables may await them', async () => {
  const world = await newWorld('http://127.0.0.1/unused');
  const start = { processDefinitionId: await world.id('processes'), awaitCompletion: true };
  const answer = await send(await world.caller('scope start'), 'POST /process-instances', start);
  expect(answer).toMatchObject({ status: 403, body: { detail: expect.stringContaining('await') } });
});
