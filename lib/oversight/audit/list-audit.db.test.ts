import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { upload } from '@/lib/testing/models';
import { person } from '@/lib/testing/people';
import { routes } from '@/lib/testing/routes';
import { newTask } from '@/lib/testing/tasks';
import { setTime } from '@/lib/testing/time';

let admin: Client;
let task: { id: string };

const actions = async (filters: string) =>
  (await listAll(admin, `/audit?${filters}`)).map(({ action }) => action);

beforeAll(async () => {
  setTime('2030-01-01T10:00Z');
  admin = await person({ id: 'root', access: 'admin' });
  const zoe = await person({ id: 'zm', name: 'Zoë Müller' });
  await ok(admin.put('/users/zm', { groups: ['sales'], password: 'never logged' }));
  task = await newTask(admin, { name: '=SUM(A1)', role: 'sales' });
  setTime('2030-01-02T10:00Z');
  await ok(zoe.command(task, 'claim'));
  await ok(admin.put('/groups/sales', { name: '100% sales' }));
});

const ALL = ['task.claimed', 'group.updated', 'task.announced', 'password.set', 'user.updated'];

test.each([1, 2, 50])(
  'pages of %i give facts and admin actions once each, newest first',
  async (limit) => {
    expect(await actions(`limit=${limit}`)).toEqual(ALL);
  },
);

test('an entry says who did what to whom, and holds no password', async () => {
  const entries = await listAll(admin, '/audit');
  expect(entries.at(-1)).toMatchObject({
    at: '2030-01-01T10:00:00.000Z',
    actor: 'root',
    subject: 'user:zm',
    subjectName: 'Zoë Müller',
    detail: { joined: ['sales'] },
  });
  expect(JSON.stringify(entries)).not.toMatch(/never logged|scrypt/);
});

test.each([
  ['source=task', ['task.claimed', 'task.announced']],
  ['actor=ZM', ['task.claimed']],
  ['action=password.set', ['password.set']],
  ['subject=group:sales', ['group.updated']],
  ['subject=task:1', ['task.claimed', 'task.announced']],
  ['from=2030-01-02T10:00:00Z', ALL.slice(0, 2)],
  ['before=2030-01-02T10:00:00Z', ALL.slice(2)],
  ['q=sum(a1', ['task.claimed', 'task.announced']],
  ['q=M%C3%9CLLER', ['task.claimed', 'password.set', 'user.updated']],
  ['q=%25', ['group.updated']],
])('filters by %s', async (filters, expected) => {
  expect(await actions(filters)).toEqual(expected);
});

test('exports what the filters select, with formulas as text', async () => {
  const { text } = await admin.get('/audit/export?source=task');
  expect(Papa.parse(text.trim(), { header: true }).data).toMatchObject([
    {
      action: 'task.claimed',
      actorName: 'Zoë Müller',
      subject: `task:${task.id}`,
      subjectName: "'=SUM(A1)",
    },
    { action: 'task.announced' },
  ]);
});

test('only admins read it, and its routes do nothing but read', async () => {
  const manager = await person({ access: 'manager' });
  await refused(manager.get('/audit'), 'forbidden');
  await refused(manager.get('/audit/export'), 'forbidden');
  const modules = await Promise.all(
    routes.filter(({ path }) => path.startsWith('/audit')).map(({ load }) => load()),
  );
  expect(modules.flatMap(Object.keys)).toEqual(['GET', 'GET', 'GET']);
});

test('what an admin did to an instance is found by its business key', async () => {
  await ok(admin.post('/deployments', upload(lineModel('order', [{ id: 'check' }]))));
  const { id } = await ok(admin.post('/instances', { processId: 'order', businessKey: 'ORD-7' }));
  await ok(admin.get(`/instances/${id}`));
  expect(await listAll(admin, '/audit?source=admin&q=ord-7')).toMatchObject([
    { action: 'instance.read', subjectName: 'order · ORD-7' },
  ]);
});

test('is searched by the words that the screen shows, wherever in the entry each is', async () => {
  const { id } = await ok(admin.post('/instances', { processId: 'order' }));
  await ok(admin.post(`/instances/${id}/cancel`, { reason: 'Twice' }));
  await ok(admin.command(await newTask(admin, { holder: 'root' }), 'reassign', { userId: 'zm' }));
  const hook = {
    kind: 'webhook',
    name: 'Archive',
    target: { url: 'http://127.0.0.1/x' },
    active: false,
  };
  await ok(admin.delete(`/distributors/${(await ok(admin.post('/distributors', hook))).id}`));
  const search = (words: string) => listAll(admin, `/audit?q=${encodeURIComponent(words)}`);

  expect(await search('Account changed Zoë')).toMatchObject([{ action: 'user.updated' }]);
  expect(await search('The instance was cancelled: Twice')).toMatchObject([
    { action: 'task.cancelled' },
  ]);
  expect(await search('reassigned to: Müller')).toMatchObject([{ names: { zm: 'Zoë Müller' } }]);
  expect(await search('Integration created')).toMatchObject([{ subjectName: 'Archive' }]);
  expect(await search('Account changed nobody')).toEqual([]);
  expect((await ok(admin.get('/audit/actions'))).actions).toEqual(
    expect.arrayContaining(['task.claimed', 'distributor.created', 'password.set']),
  );
});

test('stores no name or address, and tells changes of rights from others', async () => {
  await ok(admin.put('/users/kim', { name: 'Kim First', email: 'first@example.com' }));
  await ok(admin.put('/users/kim', { name: 'Kim Second', email: 'second@example.com' }));
  await ok(admin.put('/users/kim', { access: 'manager' }));
  const details = (await listAll(admin, '/audit?subject=user:kim')).map(({ detail }) => detail);
  expect(JSON.stringify(details)).not.toMatch(/first|second/i);
  expect(details[1]).toEqual({ name: 'changed', email: 'changed' });
  expect(await actions('subject=user:kim&kind=rights')).toEqual(['user.updated', 'user.created']);
});
