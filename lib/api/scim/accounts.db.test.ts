import { beforeEach, expect, test } from 'vitest';
import { bornInProcess, heldBy } from '@/engine/tasks/testing/given';
import { readUser } from '@/lib/people/directory/read-user';
import { admitIdentity } from '@/lib/people/sign-in/admit-identity';
import { readClaims } from '@/lib/people/sign-in/read-claims';
import { browserOf } from '@/lib/people/sign-in/testing/browser';
import { useSettings } from '@/lib/people/sign-in/testing/settings';
import { db } from '@/lib/platform/db/client';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { nobody, ok, refused } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';
import { advanceOffboarding } from '@/lib/tasks/offboarding/advance-offboarding';
import { countHeld } from '@/lib/tasks/offboarding/read-offboarding';
import { insertTasks } from '@/lib/tasks/store/insert-tasks';
import {
  at,
  ENTERPRISE,
  fails,
  provider,
  references,
  replace,
  workAddress,
} from './testing/provider';

beforeEach(() => resetDatabase());

function give(holder: string, count: number) {
  const birth = bornInProcess({ candidateGroups: ['desk'] });
  return insertTasks(Array(count).fill({ ...birth, task: { ...birth.task, ...heldBy(holder) } }));
}

let subjects = 0;
const signIn = (preferred_username: string, claims: object = {}) =>
  admitIdentity(
    readClaims({ iss: 'https://idp.example', sub: `${++subjects}`, preferred_username, ...claims }),
  );
const proving = (email: string) => ({ email, email_verified: true });
const LISTED_FOR_AN_ADMIN = { refusal: 'AccountExists' };
const OBJECT_ID = '6f1c2b9e-0d4a-4c1e-9a57-3be0c1d2e3f4';

test.each(['deactivating', 'deleting'])(
  '%s ends every way in, and releases the tasks',
  async (way) => {
    const [scim, admin, ann] = [
      await provider(),
      await service(),
      await person({ groups: ['desk'] }),
    ];
    const [path, browser] = [at('Users', ann.id), await browserOf(ann.id)];
    const link = await ok(admin.post(`/users/${ann.id}/password-link`, { by: 'copy' }));
    const stream = await ann.send('GET', '/events');
    await give(ann.id, 205);

    await ok(
      way === 'deleting' ? scim.call('DELETE', path) : scim.patch(path, replace('active', false)),
    );
    await stream.text();
    expect(await countHeld(ann.id)).toBe(5);
    await advanceOffboarding();
    expect(await ok(admin.get(`/users/${ann.id}/offboarding`))).toMatchObject({
      heldTasks: 0,
      latest: { total: 205, released: 205, finishedAt: expect.any(String) },
    });

    if (way === 'deleting') await scim.user({ userName: ann.id });
    else await ok(scim.patch(path, replace('active', true)));
    expect(await readUser(ann.id)).toMatchObject({
      active: true,
      groups: way === 'deleting' ? [] : ['desk'],
    });
    await refused(ann.get('/me'), 'unauthenticated');
    await refused(browser('GET', '/me'), 'unauthenticated');
    const check = await nobody.post('/password-links/check', { token: link.url.split('#')[1] });
    expect(check.status).toBeGreaterThanOrEqual(400);
  },
);

test('no fault in the rest of a request keeps a leaver in', async () => {
  const scim = await provider();
  await scim.user({ userName: 'taken', ...workAddress('taken@x.example') });
  for (const fault of [
    { userName: 'taken' },
    workAddress('taken@x.example'),
    workAddress('left the company'),
    { [ENTERPRISE]: { manager: 'CN=Leavers,DC=example' } },
    { [ENTERPRISE]: 'no object' },
    { 'emails[type eq': 'no path' },
  ]) {
    for (const method of ['PUT', 'PATCH']) {
      const ann = await person();
      await give(ann.id, 1);
      const value = { userName: ann.id, ...fault, active: 'False' };
      const body = method === 'PUT' ? value : { Operations: [{ op: 'replace', value }] };
      expect(await ok(scim.call(method, at('Users', ann.id), body))).toMatchObject({
        userName: ann.id,
        active: false,
      });
      await refused(ann.get('/me'), 'unauthenticated');
      expect(await countHeld(ann.id)).toBe(0);
    }
  }
});

test.each([
  { op: 'add', path: 'title' },
  { op: 'remove' },
  { op: 'move', path: 'title', value: 'x' },
  { op: 'replace', path: 'groups', value: [] },
  { op: 'replace', path: 'emails[type eq].value', value: 'a@x.example' },
  'no operation',
])('nor does the operation %j, which is refused for somebody who stays', async (faulty) => {
  const [scim, ann] = [await provider(), await person()];
  const send = (active: boolean) =>
    scim.call('PATCH', at('Users', ann.id), { Operations: [faulty, replace('active', active)] });
  expect((await send(true)).status).toBe(400);
  expect(await ok(send(false))).toMatchObject({ active: false });
  await refused(ann.get('/me'), 'unauthenticated');
});

test('an address that an admin gave outlasts a PATCH and then a PUT without one', async () => {
  const [scim, admin] = [await provider(), await service()];
  await scim.user({ userName: 'ann' });
  await ok(admin.put('/users/ann', { email: 'ann@x.example' }));
  await ok(scim.patch('/Users/ann', replace('displayName', 'Ann')));
  await ok(scim.call('PUT', '/Users/ann', { userName: 'ann' }));
  expect((await readUser('ann')).email).toBe('ann@x.example');
});

test('somebody who is back at once keeps what has not been released', async () => {
  const [scim, ann] = [await provider(), await person()];
  await give(ann.id, 203);
  for (const active of [false, true])
    await ok(scim.patch(at('Users', ann.id), replace('active', active)));
  expect([await advanceOffboarding(), await countHeld(ann.id)]).toEqual([false, 3]);
});

test('an admin can be let go, but not taken over or brought back as one', async () => {
  const [scim, system] = [await provider(), await service()];
  await person({ id: 'root', access: 'admin', email: 'root@x.example' });
  const readdressed = { userName: 'root', ...workAddress('mine@x.example') };
  for (const caller of [scim, await provider(system)])
    await fails(caller.call('PUT', '/Users/root', readdressed), 403);
  await ok(
    scim.patch(
      '/Users/root',
      replace('password', 'plum ladder violin'),
      replace('displayName', 'Ruth'),
    ),
  );
  await fails(scim.patch('/Users/root', replace('active', false)), 400, 'invalidValue');
  await fails(scim.call('DELETE', '/Users/root'), 400, 'invalidValue');

  await person({ access: 'admin' });
  await ok(scim.call('PUT', '/Users/root', { ...readdressed, active: false }));
  expect(await readUser('root')).toMatchObject({
    name: 'Ruth',
    active: false,
    email: 'root@x.example',
    hasPassword: false,
  });
  await ok(scim.patch('/Users/root', replace('active', true)));
  expect((await readUser('root')).access).toBe('worker');

  const { id } = await scim.user({ access: 'admin', roles: [{ value: 'admin' }] });
  await scim.group('admin', [id]);
  await fails(scim.call('POST', '/Groups', { displayName: 'access:manager' }), 400, 'invalidValue');
  expect((await readUser(id)).access).toBe('worker');
});

test('services, demo accounts and erased people are out of reach', async () => {
  const [scim, admin] = [await provider(), await service({ groups: ['ops'] })];
  await Promise.all([person({ id: 'shown' }), service({ id: 'system' })]);
  await db().user.update({ where: { id: 'shown' }, data: { demo: true } });
  await scim.user({ userName: 'gone', active: false });
  await scim.user({ userName: 'stays', manager: 'gone' });
  const { pseudonym } = await ok(admin.post('/users/gone/erase'));
  expect(JSON.stringify(await db().user.findMany())).not.toContain('gone');
  await scim.group('Ops');
  for (const id of ['system', admin.id, 'shown', pseudonym]) {
    await fails(scim.patch(at('Users', id), replace('active', true)), 404);
    await fails(scim.call('POST', '/Users', { userName: id }), 409, 'uniqueness');
    await fails(
      scim.patch('/Groups/ops', { op: 'add', path: 'members', value: references([id]) }),
      400,
      'invalidValue',
    );
  }
  await ok(scim.patch('/Groups/ops', replace('members', [])));
  expect((await readUser(admin.id)).groups).toEqual(['ops']);
  expect(await scim.find('Users', 'id pr')).toEqual(['stays']);
});

test('a group makes a lead only where an admin has said so', async () => {
  const [scim, admin, ann] = [await provider(), await service(), await person()];
  await scim.group('Heads', [ann.id]);
  await refused(ann.get('/tasks?view=all'), 'forbidden');
  await ok(admin.put('/teams/desk', { leads: { groups: ['heads'] } }));
  await ok(ann.get('/tasks?view=all'));
});

test('somebody else who comes by a user name gets an account of their own', async () => {
  const [scim, admin] = [await provider(), await service()];
  const sam = { userName: 'sam', externalId: 'first', ...workAddress('sam@x.example') };
  await scim.user(sam);
  await ok(admin.put('/users/sam', { access: 'manager', password: 'plum ladder violin' }));
  await ok(scim.call('DELETE', '/Users/sam'));
  expect(await readUser('sam')).toMatchObject({ access: 'worker', hasPassword: false });
  expect(await scim.user({ ...sam, externalId: 'second' })).toMatchObject({
    ...sam,
    externalId: 'second',
    id: 'sam-2',
  });
  expect(await signIn('sam')).toEqual({ userId: 'sam-2' });
  await ok(scim.patch('/Users/sam-2', replace('userName', 'samuel')));
  expect((await scim.user({ userName: 'sam', externalId: 'third' })).id).toBe('sam-3');
});

test('a first sign-in finds the account by address, user name or external id, and only once', async () => {
  const scim = await provider();
  await scim.user({ userName: 'a', ...workAddress('a@x.example') });
  await scim.user({ userName: 'Kim@x.example', ...workAddress('kim.lee@x.example') });
  await scim.user({ userName: 'c', externalId: OBJECT_ID });
  await scim.user({ userName: 'd', externalId: '1234' });
  expect(await signIn('other', proving('a@x.example'))).toEqual({ userId: 'a' });
  expect(await signIn('other', { oid: OBJECT_ID })).toEqual({ userId: 'c' });
  expect(await signIn('other', { sub: '1234' })).toEqual({ userId: 'other' });

  expect(await signIn('kim@x.example', proving('eve@x.example'))).toEqual(LISTED_FOR_AN_ADMIN);
  expect(await signIn('\u212Aim@x.example')).toEqual(LISTED_FOR_AN_ADMIN);
  expect(await signIn('kim@x.example', { iss: 'https://accounts.google.com' })).toEqual({
    refusal: 'NotInDirectory',
  });
  expect(await signIn('KIM@x.example', { email: 'kim.lee@x.example' })).toEqual({
    userId: 'kim@x.example',
  });
  expect(await signIn('kim@x.example')).toEqual(LISTED_FOR_AN_ADMIN);
});

test('provisioning can’t point an account with rights or a password at somebody else', async () => {
  const [scim, admin] = [await provider(), await service()];
  await ok(admin.put('/teams/desk', { leads: { users: ['lead'] } }));
  const accounts = {
    lead: {},
    boss: { access: 'manager' },
    local: { password: 'plum ladder violin' },
  };
  for (const [id, fields] of Object.entries(accounts)) {
    await ok(admin.put(`/users/${id}`, fields));
    const [userName, email, oid] = [`eve-${id}`, `eve@${id}.example`, OBJECT_ID + id];
    await ok(
      scim.call('PUT', at('Users', id), { userName, externalId: oid, ...workAddress(email) }),
    );
    expect(await signIn(userName, { oid, ...proving(email) }), id).toEqual(LISTED_FOR_AN_ADMIN);
  }
  for (const access of ['manager', 'admin']) {
    await scim.user({ userName: access });
    await ok(admin.put(`/users/${access}`, { access }));
  }
  expect([await signIn('manager'), await signIn('admin')]).toEqual([
    { userId: 'manager' },
    LISTED_FOR_AN_ADMIN,
  ]);

  await signIn('squatter', { email: 'new@x.example' });
  expect(await scim.find('Users', 'emails eq "new@x.example"')).toEqual([]);
});

test('claims undo nothing that was provisioned, and revive no leaver', async () => {
  useSettings({ OIDC_GROUPS_CLAIM: 'groups', OIDC_LINE_MANAGER_CLAIM: 'boss' });
  const scim = await provider();
  const profile = {
    displayName: 'Kim Lee',
    [ENTERPRISE]: { manager: 'ida' },
    ...workAddress('kim@x.example'),
  };
  await scim.user({ userName: 'kim', ...profile });
  await scim.group('Finance', ['kim']);
  await scim.group('Legal', [], { externalId: OBJECT_ID });
  await ok(scim.patch('/Groups/legal', replace('displayName', 'Counsel')));
  await signIn('kim', { sub: 'k' });
  const groups = ['Counsel', OBJECT_ID, 'legal', 'Choir'];
  await signIn('kim', { sub: 'k', name: 'K', boss: 'max', groups, ...proving('k@x.example') });
  expect(await readUser('kim')).toMatchObject({
    name: 'Kim Lee',
    email: 'kim@x.example',
    manager: 'ida',
    groups: ['choir', 'finance'],
  });

  await signIn('guest', { groups: [OBJECT_ID, 'Counsel', 'claimed-id'] });
  expect((await readUser('guest')).groups).toEqual(['claimed-id', 'legal']);
  expect(await scim.group('Audit', [], { externalId: 'claimed-id' })).toMatchObject({
    id: 'claimed-id',
    members: [{ value: 'guest' }],
  });

  await scim.user({ userName: 'never', active: false });
  await ok(scim.call('DELETE', '/Users/kim'));
  for (const attempt of [signIn('kim', { sub: 'k' }), signIn('never')])
    expect(await attempt).toEqual({ refusal: 'Deactivated' });
  await scim.user({ userName: 'kim' });
  expect(await signIn('kim', { sub: 'k' })).toEqual({ userId: 'kim' });
});

test.each(['Boss@x.example', '00uAbC', 'Boss'])(
  'a manager named as %s is found, whoever is provisioned first',
  async (manager) => {
    const [scim, admin] = [await provider(), await service()];
    const hire = (userName: string) => scim.user({ userName, [ENTERPRISE]: { manager } });
    await hire('early');
    await hire('moved');
    await ok(admin.put('/users/moved', { manager: 'ida' }));
    await scim.user({ userName: 'b1' });
    const boss = { userName: 'boss', externalId: '00uAbC', ...workAddress('boss@x.example') };
    await ok(scim.call('PUT', '/Users/b1', boss));
    await hire('late');
    expect(await scim.find('Users', 'manager eq "b1"')).toEqual(['early', 'late']);
    expect((await readUser('moved')).manager).toBe('ida');
  },
);

test('a deleted manager’s namesake inherits no reports', async () => {
  const scim = await provider();
  await scim.user({ userName: 'sam', externalId: 'first' });
  await scim.user({ userName: 'kim', [ENTERPRISE]: { manager: 'sam' } });
  await ok(scim.call('DELETE', '/Users/sam'));
  await scim.user({ userName: 'sam', externalId: 'second' });
  await ok(scim.patch('/Users/kim', replace('displayName', 'Kim Lee')));
  expect((await readUser('kim')).manager).toBe('sam');
});
