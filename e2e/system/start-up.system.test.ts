import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { beforeAll, expect, test, vi } from 'vitest';
import { createPerson, httpApi, startLine } from '@/scripts/testing/http-api';
import { baton, freePort, type Variables } from '@/scripts/testing/run-baton';
import {
  embeddedDatabase,
  postgresServer,
  scratchFolder,
  serverForTest,
} from './testing/resources';

beforeAll(() => baton(['build']));

async function expectRefusal(variables: Variables, message: RegExp) {
  const { code, stderr } = await baton(['start'], { PORT: await freePort(), ...variables });
  expect({ code, lines: stderr.trim().split('\n') }).toEqual({
    code: 1,
    lines: [expect.stringMatching(message)],
  });
  return stderr;
}

test('a folder or a port in use gets one line, and the first server goes on', async () => {
  const server = await serverForTest(await embeddedDatabase());
  const { DATA_DIR, PORT } = server.variables;
  await expectRefusal({ DATA_DIR }, /^Another Baton process is using .* DATA_DIR/);
  await expectRefusal(
    { ...(await embeddedDatabase()), PORT },
    new RegExp(`^Port ${PORT} is already in use`),
  );
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
});

test('bad settings and an unusable DATA_DIR get one line', async () => {
  await expectRefusal({ PORT: 'web', ADMIN_TOKEN: 'short' }, /PORT must .*; ADMIN_TOKEN must/);
  const file = `${scratchFolder()}/file`;
  fs.writeFileSync(file, '');
  await expectRefusal({ DATA_DIR: file }, /^Cannot open the database in .* DATA_DIR/);
});

test('a PostgreSQL that is newer or down gets one line, without its password', async () => {
  const postgres = postgresServer();
  await (await serverForTest(postgres.variables)).stop();
  await postgres.query(`
    INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('', '', '9_later', now())`);
  await expectRefusal(postgres.variables, /newer version of Baton/);
  postgres.crash();
  const line = await expectRefusal(
    postgres.variables,
    /^Cannot reach PostgreSQL at 127\.0\.0\.1:\d+/,
  );
  expect(line).not.toContain(new URL(postgres.variables.DATABASE_URL).password);
});

test('SIGTERM to npm lets a request under way finish, then stops the server', async () => {
  const server = await serverForTest(await embeddedDatabase(), { command: ['npm', 'start'] });
  const headers = { authorization: `Bearer ${server.adminToken}`, expect: '100-continue' };
  const slow = http.request(`${server.url}/api/v1/users/ann`, { method: 'PUT', headers });
  await once(slow, 'continue');

  const stopped = server.stop();
  await vi.waitFor(() => expect(fetch(`${server.url}/api/health`)).rejects.toThrow(), 10_000);
  const [response] = await once(slow.end('{"name":"Ann"}'), 'response');
  expect(await json(response)).toMatchObject({ id: 'ann', name: 'Ann' });
  expect((await stopped).code).toBe(0);
  expect(fs.readdirSync(server.variables.DATA_DIR!)).toEqual(['database']);
});

test('D1 requests are logged and counted, with no secret or variable', async () => {
  const METRICS_TOKEN = 'metrics'.repeat(5);
  const server = await serverForTest({
    ...(await embeddedDatabase()),
    METRICS_TOKEN,
    LOG_LEVEL: 'debug',
  });
  const admin = httpApi(server.url, server.adminToken);
  const ann = await createPerson(admin, { password: 'hush-password' });
  const { task } = await startLine(admin, [{ id: 'review' }], { salary: 'hush-variable' });
  await ann.api.get(`/tasks/${task.id}`, undefined, { 'x-request-id': 'from-the-proxy' });
  await ann.api.get('/tasks?q=hush-search');

  const metrics = (token: string) =>
    fetch(`${server.url}/api/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await metrics(ann.api.token)).status).toBe(401);
  expect(await (await metrics(METRICS_TOKEN)).text()).toContain(
    'baton_http_request_duration_seconds_count{method="GET",route="/api/v1/tasks/[id]",status="200"} 1',
  );

  const { stdout } = await server.stop();
  const lines = stdout.match(/^\{.*/gm)!.map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({
      requestId: 'from-the-proxy',
      path: `/api/v1/tasks/${task.id}`,
      status: 200,
    }),
  );
  for (const secret of ['hush', server.adminToken, ann.api.token, METRICS_TOKEN])
    expect(stdout).not.toContain(secret);
});

test('behind a TLS proxy, cookies, redirects and the origin check follow PUBLIC_URL', async () => {
  const PUBLIC_URL = 'https://tasks.example.com';
  const server = await serverForTest({
    ...(await embeddedDatabase()),
    PUBLIC_URL,
    TRUSTED_PROXIES: '1',
  });
  const ann = await createPerson(httpApi(server.url, server.adminToken), {
    password: 'long enough',
  });
  const cookies: string[] = [];
  async function viaProxy(path: string, init: RequestInit = {}) {
    const cookie = cookies.map((each) => each.split(';')[0]).join('; ');
    const headers = {
      cookie,
      origin: PUBLIC_URL,
      'x-forwarded-host': 'forged.example.com',
      ...init.headers,
    };
    const response = await fetch(server.url + path, { ...init, headers, redirect: 'manual' });
    cookies.push(...response.headers.getSetCookie());
    return response;
  }

  const page = await viaProxy('/sign-in');
  expect(page.headers.get('strict-transport-security')).toContain('max-age');

  const { csrfToken } = await (await viaProxy('/api/auth/csrf')).json();
  const body = new URLSearchParams({ csrfToken, username: ann.id, password: 'long enough' });
  const signedIn = await viaProxy('/api/auth/callback/password', { method: 'POST', body });
  expect(new URL(signedIn.headers.get('location')!).origin).toBe(PUBLIC_URL);
  expect(cookies.filter((cookie) => !cookie.includes('; Secure'))).toEqual([]);

  const createFrom = async (origin: string) =>
    (
      await viaProxy('/api/v1/tasks', {
        method: 'POST',
        body: '{"name":"Call"}',
        headers: { origin },
      })
    ).status;
  expect([await createFrom(PUBLIC_URL), await createFrom(server.url)]).toEqual([201, 403]);
});
