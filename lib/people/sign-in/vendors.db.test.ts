// Each vendor's claims, placed in the ID token and in userinfo as that vendor places them.
import { beforeEach, describe, expect, test } from 'vitest';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';
import { useProvider } from './testing/sign-on';

const ANN = {
  id: 'ann',
  email: 'Ann@corp.example',
  groups: ['finance'],
  access: 'manager' as const,
};
const FOLLOW = { OIDC_GROUPS_CLAIM: 'groups', OIDC_ACCESS_CLAIM: 'roles' };

let admin: Client;
beforeEach(async () => {
  await resetDatabase();
  admin = await service();
  await person(ANN);
});
const people = async () => (await listAll(admin, '/users?kind=person')).map(({ id }) => id).sort();

describe('Okta', () => {
  const okta = (email: string, userinfo: object) => ({
    email,
    preferred_username: email,
    userinfo,
  });

  test('verifies the address, and lists groups, in userinfo only', async () => {
    const signOn = await useProvider(FOLLOW);
    const me = await signOn(
      '00u1',
      okta('ann@corp.example', { email_verified: true, groups: ['Legal'] }),
    );
    expect(me).toMatchObject({ id: 'ann', groups: ['legal'], access: 'manager' });
    expect(await people()).toEqual(['ann']);

    passTime(13 * 3_600_000);
    await refused(me.askAgain(), 'unauthenticated');
  });

  test('a flag beside another address verifies nothing', async () => {
    const signOn = await useProvider();
    const claims = okta('ann@corp.example', { email: 'eve@corp.example', email_verified: true });
    expect(await signOn('00u2', claims)).toBe('AccountExists');
  });
});

describe('Entra ID', () => {
  const [OURS, THEIRS] = [
    '11111111-2222-3333-4444-555555555555',
    '99999999-2222-3333-4444-555555555555',
  ];
  const issuerOf = (tid: string) => `https://login.microsoftonline.com/${tid}/v2.0`;
  const entra = (email: string, idToken: object = {}) => ({
    email,
    idToken: { tid: OURS, preferred_username: email, ...idToken },
  });

  test('xms_edov verifies, and an overage or no roles change nothing', async () => {
    const signOn = await useProvider(FOLLOW, { issuer: issuerOf(OURS) });
    const overage = {
      _claim_names: { groups: 'src1' },
      _claim_sources: { src1: { endpoint: 'http://127.0.0.1/never-called' } },
    };
    for (const more of [overage, { hasgroups: true }, {}]) {
      const me = await signOn('a', entra('ann@corp.example', { xms_edov: true, ...more }));
      expect(me).toMatchObject({ id: 'ann', groups: ['finance'], access: 'manager' });
    }
  });

  test('without xms_edov nobody gets a second account, and an admin links the first', async () => {
    const signOn = await useProvider({}, { issuer: issuerOf(OURS) });
    expect(await signOn('a', entra('ann@corp.example'))).toBe('AccountExists');
    expect(await signOn('a', { idToken: { preferred_username: 'ann@corp.example' } })).toBe(
      'AccountExists',
    );
    const [waiting, ...others] = await listAll(admin, '/refused-sign-ins');
    expect([waiting.resembles.id, others, await people()]).toEqual(['ann', [], ['ann']]);

    await ok(admin.post(`/refused-sign-ins/${waiting.id}/link`, { userId: 'ann' }));
    expect(await signOn('a', entra('ann@corp.example'))).toMatchObject({
      id: 'ann',
      emailUnverified: false,
    });
    expect(await signOn('b', entra('bob@corp.example'))).toMatchObject({
      email: 'bob@corp.example',
      emailUnverified: true,
    });
  });

  test.each(['common', 'organizations', 'consumers'])(
    '%s admits only the directory, and takes no roles',
    async (tenant) => {
      const signOn = await useProvider(FOLLOW, {
        issuer: issuerOf(THEIRS),
        path: `/${tenant}/v2.0`,
      });
      const theirs = { tid: THEIRS, roles: ['admin'], groups: ['payroll'] };
      expect(await signOn('e', entra('eve@else.example', { ...theirs, xms_edov: true }))).toBe(
        'NotInDirectory',
      );
      expect(await signOn('e', entra('ann@corp.example', { ...theirs, xms_edov: false }))).toBe(
        'NotInDirectory',
      );
      expect(
        await signOn('a', entra('ann@corp.example', { ...theirs, xms_edov: '1' })),
      ).toMatchObject({
        id: 'ann',
        access: 'manager',
        groups: ['finance'],
      });
    },
  );

  test('a tenant restriction admits that tenant, and no other', async () => {
    const signOn = await useProvider(
      { OIDC_ALLOWED_TENANTS: OURS },
      { path: '/organizations/v2.0' },
    );
    expect(await signOn('b', entra('bob@corp.example'))).toMatchObject({ id: 'bob@corp.example' });
    expect(await signOn('e', entra('ann@corp.example', { tid: THEIRS, xms_edov: true }))).toBe(
      'NotInDirectory',
    );
  });
});

test('Keycloak sends realm roles only once a mapper is on, and verifies no address by default', async () => {
  const signOn = await useProvider({ ...FOLLOW, OIDC_ACCESS_CLAIM: 'realm_access.roles' });
  const ann = { preferred_username: 'ann', email: 'ann@corp.example', email_verified: true };
  expect(await signOn('a', ann)).toMatchObject({ access: 'manager', groups: ['finance'] });
  expect(await signOn('a', { ...ann, realm_access: { roles: ['offline_access'] } })).toMatchObject({
    access: 'worker',
  });
  expect(
    await signOn('b', {
      preferred_username: 'bob',
      email: 'bob@corp.example',
      email_verified: false,
    }),
  ).toMatchObject({
    id: 'bob',
    email: 'bob@corp.example',
  });
});

describe('Google', () => {
  const GOOGLE = { issuer: 'https://accounts.google.com' };
  const google = (email: string, hd?: string) => ({ email, email_verified: true, hd });

  test('admits only the directory, by an address that Google itself runs', async () => {
    const signOn = await useProvider({}, GOOGLE);
    await person({ id: 'gil', email: 'gil@gmail.com' });
    expect(await signOn('1', google('eve@gmail.com'))).toBe('NotInDirectory');
    expect(await signOn('2', google('ann@corp.example'))).toBe('NotInDirectory');
    expect(await signOn('3', google('ann@corp.example', 'corp.example'))).toMatchObject({
      id: 'ann',
    });
    expect(await signOn('4', google('gil@gmail.com'))).toMatchObject({ id: 'gil' });
    expect(await people()).toEqual(['ann', 'gil']);
  });

  test('a domain restriction admits that Workspace, and no private account with its address', async () => {
    const signOn = await useProvider(
      { OIDC_ALLOWED_DOMAINS: 'other.example, Corp.example' },
      GOOGLE,
    );
    expect(await signOn('1', google('bob@corp.example', 'corp.example'))).toMatchObject({
      id: 'bob@corp.example',
    });
    expect(await signOn('2', google('eve@corp.example'))).toBe('NotInDirectory');
    expect(await signOn('3', google('eve@notcorp.example', 'notcorp.example'))).toBe(
      'NotInDirectory',
    );
  });
});
