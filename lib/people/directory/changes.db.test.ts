import { beforeEach, expect, test } from 'vitest';
import { prepareAuth } from '@/lib/people/sign-in/prepare-auth';
import { migrate } from '@/lib/platform/db/migrate';
import { readMigrations } from '@/lib/platform/db/migrations';
import { queryOnce } from '@/lib/platform/db/query';
import { createEmptyDatabase } from '@/lib/platform/db/testing/create-database';
import { onPostgres, resetDatabase } from '@/lib/platform/db/testing/test-database';
import { listAll, nobody, ok, refused, type Client } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';

let admin: Client;
beforeEach(async () => {
  await resetDatabase();
  admin = await service();
});
const send = (csv: string) => admin.post('/users/import', csv, { 'content-type': 'text/csv' });
const detailOf = async (answer: Promise<any>) => (await refused(answer, 'invalid_request')).detail;

test('a second person with an address is refused, and the first is named', async () => {
  await person({ id: 'ann', email: 'ann@example.com' });
  const bob = await person({ id: 'bob' });
  const email = ' ANN@example.com';
  for (const answer of [
    admin.put('/users/new', { email }),
    admin.post('/users', { id: 'new', email }),
    admin.put('/users/bob', { email }),
    admin.patch('/users/bob', { email }),
  ])
    expect(await detailOf(answer)).toContain('the address of "ann"');
  await refused(bob.patch('/me', { email }), 'invalid_request');
  expect(await detailOf(send('id,email\ncy,ann@example.com'))).toMatch(/^Row 2: .*"ann"/);
  expect(await detailOf(send('id,email\ncy,c@example.com\ndi,C@example.com'))).toMatch(
    /^Row 3: .*"cy"/,
  );
  await ok(send('id,email\nbob,ann@example.com\nann,other@example.com'));
});

test('of simultaneous claims to an address, one wins', async () => {
  const email = 'one@example.com';
  const answers = await Promise.all([
    ...['a', 'b', 'c', 'd'].map((id) => admin.put(`/users/${id}`, { email })),
    send(`id,email\ne,${email}`),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400]);
});

test('a database with shared addresses opens, and its second accounts are listed', async () => {
  await resetDatabase(() => createEmptyDatabase(onPostgres ? 'postgres' : 'embedded'));
  await migrate(readMigrations().filter(({ name }) => name < '20261226'));
  await queryOnce(`
    INSERT INTO users (id, name, email, created_at, oidc_issuer, oidc_subject) VALUES
      ('a', 'A', 'desk@example.com', '2020-01-01', NULL, NULL), ('b', 'B', 'Desk@example.com', '2020-01-01', NULL, NULL),
      ('ann', 'Ann', 'ann@example.com', '2020-01-01', NULL, NULL),
      ('alee', 'Ann', 'ann@example.com', '2020-01-02', 'https://idp.example', '1');
    INSERT INTO audit_entries (at, actor, action, subject, detail) VALUES ('2020-01-02', 'alee', 'user.created', 'user:alee', '{}')`);
  await migrate();
  admin = await service();
  await ok(send('id,name,email\na,Al,desk@example.com\nb,Bea,desk@example.com'));
  await refused(admin.put('/users/c', { email: 'desk@example.com' }), 'invalid_request');
  expect(await listAll(admin, '/refused-sign-ins')).toMatchObject([
    { reason: 'SecondAccount', username: 'alee', resembles: { id: 'ann' } },
  ]);
});

test('a common password is refused wherever one is set', async () => {
  const password = '12345678';
  const token = (await prepareAuth())[1].split('=')[1];
  const ann = await person();
  await ok(admin.put(`/users/${ann.id}`, { password: 'a long passphrase' }));
  for (const ask of [
    () => admin.put('/users/new', { password }),
    () => admin.post('/users', { id: 'new', password }),
    () => nobody.post('/setup', { token, id: 'new', name: 'New', password }),
    () => ann.put('/me/password', { currentPassword: 'a long passphrase', newPassword: password }),
  ])
    expect(await detailOf(ask())).toContain('anybody would guess');
  await refused(admin.get('/users/new'), 'not_found');
});

test('adding never overwrites, and editing never brings back', async () => {
  await ok(admin.post('/groups', { id: 'finance', name: 'Finance' }));
  await ok(admin.post('/users', { id: 'ann', name: 'Ann', groups: ['finance', 'hr'] }));
  await refused(admin.post('/groups', { id: 'Fin\u200Bance ', name: 'Other' }), 'invalid_request');
  await refused(admin.post('/users', { id: 'Ann\u200E', name: 'Other' }), 'invalid_request');
  expect(await listAll(admin, '/groups?ids=finance,none')).toMatchObject([{ name: 'Finance' }]);

  await ok(admin.delete('/groups/finance'));
  await refused(admin.patch('/groups/finance', { name: 'Old' }), 'not_found');
  await refused(admin.patch('/groups/finance', { addMember: 'ann' }), 'not_found');
  await refused(admin.patch('/users/gone', { name: 'Gone' }), 'not_found');
  expect(
    await ok(admin.patch('/users/ann', { joinGroups: ['Legal'], leaveGroups: ['hr'] })),
  ).toMatchObject({
    name: 'Ann',
    groups: ['legal'],
  });
});

test.each(['.', '..', ' .. ', '.\u200B.', 'a\tb'])(
  'nothing is created with the id %j',
  async (id) => {
    await refused(admin.post('/users', { id }), 'invalid_request');
    await refused(admin.post('/groups', { id }), 'invalid_request');
    await refused(send(`id,name\n"${id}",Ann`), 'invalid_request');
    await refused(send(`id,groups\nann,"${id}"`), 'invalid_request');
  },
);
