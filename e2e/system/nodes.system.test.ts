import { range, sum } from 'es-toolkit';
import { afterAll, expect, test, vi } from 'vitest';
import { readMigrations } from '@/lib/platform/db/migrations';
import { createPerson, deployFiles, httpApi, startLine, unique } from '@/scripts/testing/http-api';
import { startServer } from '@/scripts/testing/run-baton';
import { postgresServer, serverForTest } from './testing/resources';
import { startWorkload } from './testing/workload';

const PATIENTLY = { timeout: 60_000, interval: 100 };

// Two nodes boot at the same moment on an empty PostgreSQL. The last two tests each stop one.
const postgres = postgresServer(afterAll);
const variables = { ...postgres.variables, ADMIN_TOKEN: unique('shared-by-both-of-the-nodes') };
const nodes = await Promise.all([
  startServer(variables, { command: ['npm', 'start'] }),
  startServer(variables),
]);
afterAll(() => Promise.all(nodes.map((node) => node.stop())));
const admins = nodes.map(({ url, adminToken }) => httpApi(url, adminToken));

test('simultaneous first boots migrate once, and agree on the first-admin link', async () => {
  const applied = await postgres.query(
    'SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1',
  );
  expect(applied).toEqual(readMigrations().map(({ name }) => ({ name })));
  const [one, other] = nodes.map(({ printed }) => printed.stdout.match(/\/setup\?token=\S+/)![0]);
  expect(one).toBe(other);
});

test('O2 of simultaneous claims on two nodes, exactly one wins', async () => {
  const people = await Promise.all(
    range(8).map((index) => createPerson(admins[index % nodes.length])),
  );
  for (let round = 0; round < 10; round++) {
    const { task } = await startLine(admins[round % 2], [{ id: 'review' }]);
    const outcomes = await Promise.all(
      people.map(({ api }) =>
        api.post(`/tasks/${task.id}/claim`).then(
          ({ holder }) => holder,
          ({ problem }) => problem.code,
        ),
      ),
    );
    const { holder } = await admins[0].get(`/tasks/${task.id}`);
    expect(outcomes.filter((outcome) => outcome !== 'already_held')).toEqual([holder]);
  }
});

test('timers and jobs take effect once', async () => {
  await deployFiles(admins[0], {
    'timed.bpmn': `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="timed_model" targetNamespace="urn:baton:test">
      <process id="timed" isExecutable="true">
        <startEvent id="start"/><serviceTask id="work"/><userTask id="review"/>
        <intermediateCatchEvent id="pause">
          <timerEventDefinition><timeDuration>PT1S</timeDuration></timerEventDefinition>
        </intermediateCatchEvent>
        <sequenceFlow id="a" sourceRef="start" targetRef="pause"/>
        <sequenceFlow id="b" sourceRef="pause" targetRef="work"/>
        <sequenceFlow id="c" sourceRef="work" targetRef="review"/>
      </process>
    </definitions>`,
  });
  const instances = await Promise.all(
    range(30).map((index) => admins[index % 2].post('/instances', { processId: 'timed' })),
  );

  const worked: string[] = [];
  const workOn = async (node: number) => {
    const { items } = await admins[node % 2].post('/jobs/activate', { type: 'work', limit: 3 });
    for (const { id, leaseId, instanceId } of items) {
      worked.push(instanceId);
      await admins[(node + 1) % 2].post(`/jobs/${id}/complete`, { leaseId });
    }
    return items.length;
  };
  await vi.waitUntil(
    async () => sum(await Promise.all(range(4).map(workOn))) === 0 && worked.length >= 30,
    PATIENTLY,
  );

  const ids = instances.map(({ id }) => id).sort();
  expect(worked.sort()).toEqual(ids);
  const { items: tasks } = await admins[1].get('/tasks?view=all&processId=timed&limit=200');
  expect(tasks.map((task: any) => task.instanceId).sort()).toEqual(ids);
});

test('M6 a batch whose node is killed is finished by another, and does each case once', async () => {
  const own = postgresServer();
  const database = { ...own.variables, ADMIN_TOKEN: variables.ADMIN_TOKEN };
  const first = await serverForTest(database);
  const admin = httpApi(first.url, first.adminToken);
  const { processId } = await startLine(admin, [{ id: 'review' }]);
  for (let round = 0; round < 20; round++)
    await Promise.all(range(20).map(() => admin.post('/instances', { processId })));
  const move = { command: 'move', from: 'review', to: 'review', filter: { processId } };
  const { id, total } = await admin.post('/batches', move);
  await vi.waitUntil(async () => (await admin.get(`/batches/${id}`)).done > 0, {
    ...PATIENTLY,
    interval: 5,
  });
  await first.stop('SIGKILL');
  const [{ done }] = await own.query('SELECT done FROM batches');
  expect(done).toBeLessThan(total);

  await serverForTest(database);
  await vi.waitUntil(
    async () => (await own.query('SELECT FROM batches WHERE run_at IS NULL')).length,
    PATIENTLY,
  );
  expect(await own.query('SELECT status, done, failed FROM batches')).toEqual([
    { status: 'finished', done: 401, failed: 0 },
  ]);
  const tasksEach =
    'SELECT DISTINCT array_agg(status::text ORDER BY id) AS tasks FROM tasks GROUP BY instance_id';
  expect(await own.query(tasksEach)).toEqual([{ tasks: ['cancelled', 'open'] }]);
});

test('a change on one node is an event on the other', async () => {
  const ann = await createPerson(admins[0]);
  const stream = await fetch(`${nodes[0].url}/api/v1/events`, {
    headers: { authorization: `Bearer ${ann.api.token}` },
    signal: AbortSignal.timeout(PATIENTLY.timeout),
  });
  const reader = stream.body!.pipeThrough(new TextDecoderStream()).getReader();
  let text = (await reader.read()).value!;
  expect(text).toMatch(/^:/m);

  const task = await admins[1].post('/tasks', { name: 'Call back', holder: ann.id });
  while (!text.includes(`"taskId":"${task.id}"`)) {
    const { done, value } = await reader.read();
    expect(done).toBe(false);
    text += value;
  }
  // The open stream must not hold up the node's stop.
  expect(await nodes[0].stop()).toMatchObject({ code: 0 });
});

test('no work is lost when a node is killed', async () => {
  const workload = await startWorkload([await serverForTest(variables), nodes[1]]);
  await workload.advance('acknowledged', 40);
  await nodes[1].stop('SIGKILL');
  await workload.advance('acknowledged', 40);
  await workload.verify();
});
