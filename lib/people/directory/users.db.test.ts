import { range } from 'es-toolkit';
import { beforeEach, expect, test } from 'vitest';
import { createSystemService } from '@/lib/people/sign-in/prepare-auth';
import { db } from '@/lib/platform/db/client';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { newQueue, person, service } from '@/lib/testing/people';
import { findActor } from '@/lib/people/store/actor';

let admin: Client;
beforeEach(async () => {
  await resetDatabase();
  admin = await service({ id: 'robot' });
});

const ids = async (who: Client, path: string) => (await listAll(who, path)).map(({ id }) => id);

test('I1 ids are normalised, names keep their spelling, and what is left out stays', async () => {
  const created = await ok(
    admin.put(`/users/${encodeURIComponent(' E\u0301mile ')}`, {
      name: 'Émile',
      groups: [' Team Leads', 'team leads', '__proto__'],
    }),
  );
  expect(created).toMatchObject({
    id: 'émile',
    email: null,
    access: 'worker',
    active: true,
    groups: ['team leads', '__proto__'],
  });
  expect(await ok(admin.put('/users/%C3%89MILE', { email: 'e@example.com' }))).toEqual({
    ...created,
    email: 'e@example.com',
  });
  expect(await ok(admin.get('/groups/team%20leads'))).toEqual({
    id: 'team leads',
    name: 'Team Leads',
    members: 1,
  });
});

test.each([
  ['a,b', {}],
  ['ann', { groups: ['a,b'] }],
  ['ann', { groups: ['Access:Manager'] }],
  ['ann', { email: 'ann at example' }],
  ['ann', { kind: 'service', password: 'long enough' }],
  ['robot', { kind: 'person' }],
  ['robot', { password: 'long enough' }],
  ['SYSTEM', { active: false }],
])('I1 PUT /users/%s with %j is refused and writes nothing', async (id, fields) => {
  await createSystemService();
  const before = await listAll(admin, '/users');
  await refused(admin.put(`/users/${id}`, fields), 'invalid_request');
  expect(await listAll(admin, '/users')).toEqual(before);
  expect(await db().auditEntry.count()).toBe(0);
});

test('POST /users never overwrites, even at the same moment', async () => {
  const answers = await Promise.all(
    ['One', 'Two'].map((name) => admin.post('/users', { id: 'ann', name })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 400]);
  expect(await ok(admin.get('/users/ann'))).toEqual(
    answers.find(({ status }) => status === 201)!.body,
  );
});

test('I5 the last active admin can’t be demoted or deactivated', async () => {
  await person({ id: 'ann', access: 'admin' });
  await ok(admin.put('/users/gone', { access: 'admin', active: false }));
  await refused(admin.put('/users/ann', { access: 'manager' }), 'invalid_request');
  await refused(admin.put('/users/ann', { active: false }), 'invalid_request');
  await ok(admin.put('/users/gone', { active: true }));
  await ok(admin.put('/users/ann', { active: false }));
});

test('I5 simultaneous demotions leave one admin', async () => {
  const admins = await Promise.all(range(12).map(() => person({ access: 'admin' })));
  await Promise.all(
    admins.map(({ id }, n) =>
      admin.put(`/users/${id}`, n % 2 ? { active: false } : { access: 'worker' }),
    ),
  );
  expect(await ids(admin, '/users?kind=person&access=admin&active=true')).toHaveLength(1);
});

test('a person can be in 2,000 groups', async () => {
  const groups = range(2000).map((n) => `group${n}`);
  expect((await ok(admin.put('/users/ann', { groups }))).groups).toEqual(groups);
});

test('every manager is counted in access:manager', async () => {
  const [manager, worker] = [await person({ access: 'manager' }), await person()];
  const queue = await newQueue(admin, { groups: ['access:manager'] });
  expect([(await findActor(manager.id))?.queues, (await findActor(worker.id))?.queues]).toEqual([
    [queue],
    [],
  ]);
  expect(await ids(admin, '/users?kind=person&group=access:manager')).toEqual([manager.id]);
  await refused(admin.put(`/groups/access:manager/members/${worker.id}`), 'invalid_request');
});

test('people change their own name, time zone and locale, and nothing else', async () => {
  const ann = await person();
  const fields = { name: 'Ann', timeZone: 'Asia/Tokyo', locale: 'de-CH' };
  await ok(ann.patch('/me', fields));
  const { serverTimeZone, permissions, reads, manages, ...me } = await ok(ann.get('/me'));
  expect(await ok(ann.patch('/me', {}))).toEqual(me);
  expect(await ok(ann.get('/me'))).toMatchObject(fields);
  for (const bad of [
    { access: 'admin' },
    { email: 'a@example.com' },
    { timeZone: 'Mars/Olympus' },
    { locale: 'en_GB' },
  ]) {
    await refused(ann.patch('/me', bad), 'invalid_request');
  }
});

test('anybody finds active colleagues by literal text in any case, and learns only id and name', async () => {
  const ann = await person({ id: 'ann', name: 'Ann 100%', email: 'private@example.com' });
  await person({ id: 'eo', name: 'Émile Øster' });
  await ok(admin.put('/users/gone', { active: false }));
  expect(await listAll(ann, '/people?q=%25')).toEqual([{ id: 'ann', name: 'Ann 100%' }]);
  expect(await ids(ann, `/people?q=${encodeURIComponent('éMILE ø')}`)).toEqual(['eo']);
  expect(await ids(ann, '/people?q=private')).toEqual([]);
  expect(await ids(ann, '/people')).toEqual(['ann', 'eo']);
  expect(await ids(ann, '/people?ids=Gone,robot')).toEqual(['gone', 'robot']);
  await refused(ann.get('/users/eo'), 'forbidden');
});

test('paging gives namesakes once each', async () => {
  for (const n of range(7)) await person({ id: `p${n}`, name: n % 2 ? 'Sam' : 'sam' });
  expect(await ids(admin, '/users?kind=person&limit=2')).toEqual(range(7).map((n) => `p${n}`));
});

test('memberships change one at a time, and end with their group', async () => {
  const ann = await person({ groups: ['a'] });
  const groupsOfAnn = async () => (await ok(ann.get('/me'))).groups.sort();
  await Promise.all(['b', 'c', 'c'].map((id) => ok(admin.put(`/groups/${id}/members/${ann.id}`))));
  expect(await groupsOfAnn()).toEqual(['a', 'b', 'c']);
  await refused(admin.put('/groups/b/members/nobody'), 'not_found');
  await refused(ann.put(`/groups/d/members/${ann.id}`), 'forbidden');

  await ok(admin.put('/groups/b', { name: 'Buyers' }));
  await ok(admin.delete(`/groups/a/members/${ann.id}`));
  await ok(admin.delete('/groups/c'));
  expect(await groupsOfAnn()).toEqual(['b']);
  expect(await listAll(ann, '/groups?q=buy')).toEqual([{ id: 'b', name: 'Buyers', members: 1 }]);
  await refused(admin.get('/groups/c'), 'not_found');
});
