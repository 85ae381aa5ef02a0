import { range } from 'es-toolkit';
import { beforeEach, expect, test } from 'vitest';
import { db } from '@/lib/platform/db/client';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { ok, refused, type Client } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';

let admin: Client;
beforeEach(async () => {
  await resetDatabase();
  admin = await service({ id: 'robot' });
  await person({ id: 'ann', name: 'Ann', access: 'admin', groups: ['old'] });
});

const send = (csv: string, suffix = '') =>
  admin.post(`/users/import${suffix}`, csv, { 'content-type': 'text/csv' });

test('previews without writing, then creates and updates', async () => {
  const csv = 'id,name,groups,phone\nbob,Bob,new,1\nann,,new,2';
  expect(await ok(send(csv, '?dryRun=true'))).toEqual({ created: 1, updated: 1 });
  expect(await ok(send(csv, '/preview'))).toMatchObject({
    unchanged: 0,
    ignoredColumns: ['phone'],
    newGroups: ['new'],
    changes: [{ before: { groups: ['old'] }, after: { groups: ['new'] } }, { before: null }],
  });
  await refused(admin.get('/users/bob'), 'not_found');

  expect(await ok(send(csv))).toEqual({ created: 1, updated: 1 });
  expect(await ok(admin.get('/users/ann'))).toMatchObject({
    name: 'Ann',
    access: 'admin',
    groups: ['new'],
  });
  expect(await ok(send(csv, '/preview'))).toMatchObject({ unchanged: 2, changes: [] });
});

test.each([
  ['a bad row', 'id,access\nbob,\ncat,boss', 'Row 3'],
  ['I1 a service’s id', 'id\nbob\nRobot', 'Row 3'],
  ['I5 the last admin', 'id,access\nbob,\nann,worker', 'no active admin'],
])('%s stops the whole file', async (_, csv, detail) => {
  for (const suffix of ['', '?dryRun=true', '/preview']) {
    expect((await refused(send(csv, suffix), 'invalid_request')).detail).toContain(detail);
  }
  await refused(admin.get('/users/bob'), 'not_found');
});

test('I5 one file may pass the admin’s role on', async () => {
  await ok(send('id,access\nann,worker\nbob,admin'));
  expect((await ok(admin.get('/users/ann'))).access).toBe('worker');
});

test('imports thousands, each with an entry in the audit log', async () => {
  const rows = range(5000).map((n) => `p${n},Person ${n},g${n % 500}|all`);
  expect(await ok(send(['id,name,groups', ...rows].join('\n')))).toEqual({
    created: 5000,
    updated: 0,
  });
  expect((await ok(admin.get('/groups/all'))).members).toBe(5000);
  expect(await db().auditEntry.count({ where: { action: 'user.created' } })).toBe(5000);
});
