import { beforeEach, expect, test } from 'vitest';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { readUser } from '@/lib/people/directory/read-user';
import { readSettings } from '@/lib/platform/settings/settings';
import { listAll, ok, refused } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';
import { admitIdentity } from './admit-identity';
import { checkPassword } from './check-password';
import { readClaims } from './read-claims';
import { useSettings } from './testing/settings';

const signIn = (claims: object = {}) =>
  admitIdentity(
    readClaims({ iss: 'https://idp.example', sub: '1', preferred_username: 'Kim', ...claims }),
  );

const VERIFIED = { email: 'kim@example.com', email_verified: true };

beforeEach(() => resetDatabase());

test('creates an account once, and finds it by subject when the name changes', async () => {
  expect(await Promise.all([signIn(), signIn()])).toEqual([{ userId: 'kim' }, { userId: 'kim' }]);
  expect(await signIn({ preferred_username: 'kim.lee', name: 'Kim Lee' })).toEqual({
    userId: 'kim',
  });
  expect(await readUser('kim')).toMatchObject({
    name: 'Kim Lee',
    access: 'worker',
    singleSignOn: true,
  });
});

test('groups and access follow the configured claims at every sign-in', async () => {
  useSettings({
    OIDC_GROUPS_CLAIM: 'https://example.com/groups',
    OIDC_ACCESS_CLAIM: 'realm.roles',
    OIDC_MANAGER_VALUES: 'Leads, heads',
  });
  await signIn({
    'https://example.com/groups': ['Finance', 'access:manager', 'a,b', 7],
    realm: { roles: ['leads'] },
  });
  expect(await readUser('kim')).toMatchObject({ groups: ['finance'], access: 'manager' });
  for (const silent of [{}, { 'https://example.com/groups': null, realm: { roles: {} } }]) {
    await signIn(silent);
    expect(await readUser('kim')).toMatchObject({ groups: ['finance'], access: 'manager' });
  }
  await signIn({ 'https://example.com/groups': [], realm: { roles: [] } });
  expect(await readUser('kim')).toMatchObject({ groups: [], access: 'worker' });
});

test('claims that are not configured change nothing', async () => {
  await signIn();
  await ok((await service()).put('/users/kim', { groups: ['sales'], access: 'manager' }));
  await signIn({ groups: ['finance'], roles: ['admin'] });
  expect(await readUser('kim')).toMatchObject({ groups: ['sales'], access: 'manager' });
});

test('I5 the provider can’t demote the last admin', async () => {
  useSettings({ OIDC_ACCESS_CLAIM: 'role' });
  await signIn({ role: 'admin' });
  await signIn({ role: 'staff' });
  expect((await readUser('kim')).access).toBe('admin');
  await person({ access: 'admin' });
  await signIn({ role: 'staff' });
  expect((await readUser('kim')).access).toBe('worker');
});

test.each([
  ['a matching name', {}],
  ['an unverified address', { ...VERIFIED, email_verified: false }],
  ['an address that is not said to be verified', { email: VERIFIED.email }],
  ['another verified address', { ...VERIFIED, email: 'other@example.com' }],
  ['an address that only folds to the same', { ...VERIFIED, email: '\u212Aim@example.com' }],
])('%s does not take over a local account', async (_, claims) => {
  await person({ id: 'kim', email: VERIFIED.email });
  expect(await signIn(claims)).toEqual({ refusal: 'AccountExists' });
  expect((await readUser('kim')).singleSignOn).toBe(false);
});

test('a verified address links an account to one identity, until an admin unlinks it', async () => {
  await person({ id: 'kim', email: 'Kim@Example.com' });
  expect(await signIn({ ...VERIFIED, preferred_username: 'klee' })).toEqual({ userId: 'kim' });
  expect(await signIn({ ...VERIFIED, sub: '2' })).toEqual({ refusal: 'AccountExists' });
  expect(await signIn({ ...VERIFIED, iss: 'https://new.example' })).toEqual({
    refusal: 'AccountExists',
  });
  await ok((await service()).put('/users/kim', { singleSignOn: false }));
  expect(await signIn({ ...VERIFIED, sub: '2' })).toEqual({ userId: 'kim' });
});

test('I1, I2 refuses a service’s id, an unusable id and a deactivated person', async () => {
  const robot = await service({ email: VERIFIED.email });
  expect(await signIn({ ...VERIFIED, preferred_username: robot.id })).toEqual({
    refusal: 'AccountExists',
  });
  expect(await signIn({ preferred_username: 'Lee, Kim' })).toEqual({ refusal: 'UnusableId' });
  expect(
    await signIn({ ...VERIFIED, email_verified: 'false', preferred_username: undefined }),
  ).toEqual({ refusal: 'UnusableId' });
  await signIn();
  await ok(robot.put('/users/kim', { active: false }));
  expect(await signIn()).toEqual({ refusal: 'Deactivated' });
});

test('settings with which nobody could sign in are refused', () => {
  expect(() => readSettings({ PASSWORD_SIGN_IN: 'false' })).toThrow('nobody can sign in');
  expect(() => readSettings({ OIDC_ISSUER: 'https://idp.example' })).toThrow('go together');
});

test.each([
  ['address', { email: 'k@example.com' }, { email: 'K@example.com' }],
  ['name', { name: 'Kim Lee' }, { name: 'kim lee' }],
  ['id before the @', { id: 'klee' }, { email: 'klee@example.com', email_verified: true }],
  ['address as an id', { id: 'kim@example.com' }, VERIFIED],
])(
  'somebody with a colleague’s %s waits for an admin, and gets no second account',
  async (_, known, claims) => {
    const [admin, { id }] = [await service(), await person(known)];
    expect(await signIn(claims)).toEqual({ refusal: 'AccountExists' });
    const [waiting] = await listAll(admin, '/refused-sign-ins');
    expect(waiting).toMatchObject({ username: 'Kim', reason: 'AccountExists', resembles: { id } });
    await ok(admin.post(`/refused-sign-ins/${waiting.id}/link`, { userId: id }));
    expect(await signIn(claims)).toEqual({ userId: id });
    expect(await listAll(admin, '/refused-sign-ins')).toEqual([]);
  },
);

test('only an admin links, only once, and only to a person who has no link', async () => {
  useSettings({ OIDC_CREATE_ACCOUNTS: 'false' });
  const [admin, ann] = [await service(), await person({ access: 'manager' })];
  expect(await signIn()).toEqual({ refusal: 'NotInDirectory' });
  await signIn({ sub: '2' });
  const [one, other] = (await listAll(admin, '/refused-sign-ins?limit=1')).map(
    ({ id }) => `/refused-sign-ins/${id}`,
  );
  await refused(ann.get('/refused-sign-ins'), 'forbidden');
  await refused(ann.post(`${one}/link`, { userId: ann.id }), 'forbidden');
  await refused(admin.post(`${one}/link`, { userId: admin.id }), 'invalid_request');
  await ok(admin.post(`${one}/link`, { userId: ann.id }));
  await refused(admin.post(`${one}/link`, { userId: ann.id }), 'not_found');
  await refused(admin.post(`${other}/link`, { userId: ann.id }), 'invalid_request');
  await ok(admin.delete(other));
  expect(await listAll(admin, '/refused-sign-ins')).toEqual([]);
});

test('an unverified address signs nobody in, and yields to its owner', async () => {
  const admin = await service();
  const eve = { sub: 'eve', preferred_username: 'eve', email: VERIFIED.email };
  await signIn(eve);
  await ok(admin.put('/users/eve', { password: 'a long passphrase' }));
  expect(await checkPassword(VERIFIED.email, 'a long passphrase', '')).toBeNull();

  expect(await signIn(VERIFIED)).toEqual({ userId: 'kim' });
  expect(await signIn(eve)).toEqual({ userId: 'eve' });
  expect([(await readUser('kim')).email, (await readUser('eve')).email]).toEqual([
    VERIFIED.email,
    null,
  ]);
});

test('an unverified address is no way into the account that has it', async () => {
  await signIn({ sub: 'eve', preferred_username: 'eve', email: VERIFIED.email });
  await ok((await service()).put('/users/eve', { singleSignOn: false }));
  expect(await signIn(VERIFIED)).toEqual({ userId: 'kim' });
});

test('an admin who adds the owner of an unverified address is asked whether they are one person', async () => {
  const admin = await service();
  await signIn({ email: VERIFIED.email });
  await ok(admin.put('/users/klee', { email: VERIFIED.email }));
  await signIn({ email: VERIFIED.email });
  const [second] = await listAll(admin, '/refused-sign-ins');
  expect(second).toMatchObject({
    reason: 'SecondAccount',
    username: 'kim',
    resembles: { id: 'klee' },
  });
  await ok(admin.post(`/refused-sign-ins/${second.id}/link`, { userId: 'klee' }));
  expect(await signIn({ email: VERIFIED.email })).toEqual({ userId: 'klee' });
  expect(await readUser('kim')).toMatchObject({ email: null, singleSignOn: false });
});

test('a sign-in never takes a colleague’s address, nor swaps a known one for an unverified one', async () => {
  await person({ email: 'ann@example.com' });
  await signIn(VERIFIED);
  for (const claims of [{ ...VERIFIED, email: 'ann@example.com' }, { email: 'new@example.com' }]) {
    expect(await signIn(claims)).toEqual({ userId: 'kim' });
    expect((await readUser('kim')).email).toBe(VERIFIED.email);
  }
});
