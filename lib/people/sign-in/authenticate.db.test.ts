import { expect, test } from 'vitest';
import { db } from '@/lib/platform/db/client';
import { client, listAll, nobody, ok, refused } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';
import { passTime, setTime } from '@/lib/testing/time';
import { chores } from './chores';
import { prepareAuth } from './prepare-auth';
import { generateSecret } from '@/lib/people/credentials/secrets';
import { SESSION_SECONDS } from '@/lib/people/credentials/sessions';
import { browserOf } from './testing/browser';
import { useSettings } from './testing/settings';

test('a request with no token, a wrong one or a made-up cookie is unauthenticated', async () => {
  await refused(nobody.get('/me'), 'unauthenticated');
  await refused(client('', 'baton_wrong').get('/me'), 'unauthenticated');
  await refused(
    nobody.call('GET', '/me', undefined, { cookie: 'baton.session=%zz' }),
    'unauthenticated',
  );
});

test('ADMIN_TOKEN is the admin service "system", which gets no other tokens', async () => {
  const token = generateSecret();
  useSettings({ ADMIN_TOKEN: token });
  await prepareAuth();
  const system = client('system', token);
  expect(await ok(system.get('/me'))).toMatchObject({
    id: 'system',
    kind: 'service',
    access: 'admin',
  });
  await refused(system.post('/users/system/tokens', { name: 'Spare' }), 'invalid_request');
});

test('I2 access, groups and the active flag are read on every request', async () => {
  const [admin, ann] = [await service(), await person()];
  const browser = await browserOf(ann.id);
  await refused(browser('GET', '/users'), 'forbidden');
  await ok(admin.put(`/users/${ann.id}`, { access: 'manager', groups: ['sales'] }));
  await ok(browser('GET', '/users'));
  expect((await ok(ann.get('/me'))).groups).toEqual(['sales']);

  await ok(admin.put(`/users/${ann.id}`, { active: false }));
  await refused(ann.get('/me'), 'unauthenticated');
  await refused(browser('GET', '/me'), 'unauthenticated');

  await ok(admin.put(`/users/${ann.id}`, { active: true }));
  await ok(ann.get('/me'));
  await refused(browser('GET', '/me'), 'unauthenticated');
});

test.each([
  [{ origin: 'http://127.0.0.1:3000' }, 200],
  [{ origin: 'http://localhost:3000' }, 200],
  [{ 'sec-fetch-site': 'same-origin' }, 200],
  [{ origin: 'http://127.0.0.1:3001', 'sec-fetch-site': 'same-site' }, 403],
  [{ origin: 'https://elsewhere.example' }, 403],
  [{ origin: 'null' }, 403],
  [{}, 403],
])(
  'a change by cookie with %j answers %i, and a read is always allowed',
  async (headers, status) => {
    const browser = await browserOf((await person()).id);
    expect((await browser('PATCH', '/me', { name: 'Ann' }, headers)).status).toBe(status);
    await ok(browser('GET', '/me', undefined, headers));
  },
);

test('behind a TLS proxy only PUBLIC_URL is Baton’s own origin', async () => {
  useSettings({ PUBLIC_URL: 'https://tasks.example' });
  const browser = await browserOf((await person()).id);
  await ok(browser('PATCH', '/me', {}, { origin: 'https://tasks.example' }));
  await refused(browser('PATCH', '/me', {}, { origin: 'http://tasks.example' }), 'forbidden');
  await refused(browser('PATCH', '/me', {}, { origin: 'http://localhost:3000' }), 'forbidden');
});

test('a session expires, and is then forgotten', async () => {
  setTime();
  const { id } = await person();
  const browser = await browserOf(id);
  passTime(SESSION_SECONDS * 1000 - 1);
  await chores[0].run();
  await ok(browser('GET', '/me'));
  passTime(2);
  await refused(browser('GET', '/me'), 'unauthenticated');
  await chores[0].run();
  expect(await db().session.count({ where: { userId: id } })).toBe(0);
});

test('a token is shown once, stored nowhere, and stops working when revoked', async () => {
  const ann = await person();
  const path = `/users/${ann.id}/tokens`;
  const create = () => ok(ann.post(path, { name: 'Script' }, { 'idempotency-key': 'one' }));
  const { id, token } = await create();
  expect(await create()).toEqual({ id, token: null });
  expect((await ok(client('', token).get('/me'))).id).toBe(ann.id);

  const stored = [
    await db().token.findMany(),
    await db().idempotentAnswer.findMany(),
    await db().auditEntry.findMany(),
  ];
  expect(
    JSON.stringify(stored, (_, value) => (typeof value === 'bigint' ? 0 : value)),
  ).not.toContain(token);
  expect((await listAll(ann, `${path}?limit=1`)).map(({ name }) => name)).toEqual([
    'test',
    'Script',
  ]);

  await ok(ann.delete(`${path}/${id}`));
  await refused(client('', token).get('/me'), 'unauthenticated');
});

test('only an admin reaches somebody else’s tokens', async () => {
  const [ann, manager, admin] = [
    await person(),
    await person({ access: 'manager' }),
    await service(),
  ];
  const path = `/users/${ann.id}/tokens`;
  const [{ id }] = await listAll(admin, path);
  await refused(manager.get(path), 'forbidden');
  await refused(manager.post(path, { name: 'Borrowed' }), 'forbidden');
  await refused(manager.delete(`${path}/${id}`), 'forbidden');
  await refused(manager.delete(`/users/${manager.id}/tokens/${id}`), 'not_found');
  await refused(manager.get('/users/nobody/tokens'), 'forbidden');
  await ok(admin.delete(`${path}/${id}`));
});
