import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { sum } from 'es-toolkit';
import { afterAll, expect, test, vi } from 'vitest';
import { createPerson, deployFiles, httpApi, unique } from '@/scripts/testing/http-api';
import { baton, startServer } from '@/scripts/testing/run-baton';
import { postgresServer } from './testing/resources';

const PATIENTLY = { timeout: 60_000, interval: 100 };
const METRICS_TOKEN = unique('for-reading-the-metrics-of-all-workers');
const ALLOWANCE = 50;

const postgres = postgresServer(afterAll);
const server = await startServer({
  ...postgres.variables,
  WORKERS: '2',
  RATE_LIMIT: String(ALLOWANCE / 10),
  METRICS_TOKEN,
});
afterAll(() => server.stop());
const admin = httpApi(server.url, server.adminToken);

const logged = (message: string) =>
  (server.printed.stdout.match(/^\{.*\}$/gm) ?? [])
    .map((line) => JSON.parse(line))
    .filter(({ msg }) => msg === message);

/** On a connection of its own, so that the workers take turns. */
const ask = (path: string, token: string) =>
  new Promise<{ status?: number; body: string }>((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}` };
    get(`${server.url}/api${path}`, { agent: false, headers }, async (response) =>
      resolve({ status: response.statusCode, body: await text(response) }),
    ).on('error', reject);
  });

test('the embedded database refuses several workers', async () => {
  const { code, stderr } = await baton(['start'], { WORKERS: '2' });
  expect([code, stderr]).toEqual([1, expect.stringContaining('WORKERS needs PostgreSQL')]);
});

test('the data is prepared, and the address printed, once', () => {
  expect(logged('database migrated')).toHaveLength(1);
  expect(server.printed.stdout.match(/Baton is ready|\/setup\?token/g)).toHaveLength(2);
});

test('the rate limit and the metrics take in every worker', async () => {
  const { id } = await createPerson(admin);
  const { token } = await admin.post(`/users/${id}/tokens`, { name: 'limited' });
  const statuses = [];
  for (let sent = 0; sent < ALLOWANCE + 20; sent++)
    statuses.push((await ask('/v1/me', token)).status);
  expect(statuses.filter((status) => status === 200).length).toBeLessThanOrEqual(ALLOWANCE + 2);
  // Making the person took one of their requests.
  expect(statuses.slice(0, ALLOWANCE - 1)).not.toContain(429);

  const { body } = await ask('/metrics', METRICS_TOKEN);
  const series = body.match(/^baton_http_request_duration_seconds_count.*"\/api\/v1\/me".*/gm)!;
  expect(new Set(series.map((line) => /worker="(\d)"/.exec(line)![1]))).toEqual(new Set('12'));
  expect(sum(series.map((line) => Number(line.split(' ').at(-1))))).toBe(statuses.length);
});

test('a large model is compiled and drawn on a thread', async () => {
  const documentation = 'Long. '.repeat(20_000);
  const { processes } = await deployFiles(admin, {
    'long.bpmn': `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="d" targetNamespace="urn:baton:test">
      <process id="long" isExecutable="true"><documentation>${documentation}</documentation>
        <startEvent id="start"/><userTask id="review"/><sequenceFlow id="a" sourceRef="start" targetRef="review"/>
      </process></definitions>`,
  });
  expect(processes).toMatchObject([{ id: 'long', version: 1 }]);
  expect((await admin.get('/processes/long/diagram')).xml).toContain('BPMNShape');
});

test('a dead worker is replaced, and the other answers meanwhile', async () => {
  const [{ pid, worker }] = logged('worker started');
  process.kill(pid, 'SIGKILL');
  await vi.waitUntil(() => logged('a worker died, and is replaced').length === 1, PATIENTLY);
  for (let sent = 0; sent < 4; sent++) expect((await ask('/health', '')).status).toBe(200);
  await vi.waitUntil(() => logged('worker started').length === 3, PATIENTLY);
  expect(logged('worker started')[2].worker).toBe(worker);
});

test('SIGTERM answers what is under way, and leaves no process', async () => {
  const waiting = admin.post('/jobs/activate', { type: 'none', waitMs: 30_000 });
  await admin.get('/me');
  await ask('/health', '');
  expect((await server.stop()).code).toBe(0);
  expect((await waiting).items).toEqual([]);
  for (const { pid } of logged('worker started')) expect(() => process.kill(pid, 0)).toThrow();
});
