import { beforeEach, expect, test } from 'vitest';
import { resetDatabase } from '@/lib/db/testing/test-database';
import { readUser } from '@/lib/directory/read-user';
import { readSettings } from '@/lib/settings/settings';
import { ok } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';
import { admitIdentity } from './admit-identity';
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
  await signIn();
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
  await signIn();
  expect((await readUser('kim')).access).toBe('admin');
  await person({ access: 'admin' });
  await signIn();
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
