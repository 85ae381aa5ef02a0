import { range, sortBy } from 'es-toolkit';
import Papa from 'papaparse';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { AMOUNT, declareFields } from '@/lib/processes/testing/fields';
import * as fieldIndex from '@/lib/tasks/store/lists/field-index';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { openTasks, upload } from '@/lib/testing/models';
import { leadOf, newQueue, person, team, unique } from '@/lib/testing/people';

const FIELDS = [
  { ...AMOUNT, forManagers: true },
  { name: 'customer', type: 'text' },
  { name: 'day', type: 'date', forManagers: true },
  { name: 'urgent', type: 'boolean' },
  { name: 'owner', type: 'person' },
];
const AMOUNTS = [900, -12.5, null, 80, 1000, 0, 12000.5, '1000.00', 'lots', -3000, 1e-7];
const CUSTOMERS = ['Zebra', 'ärzte', 'Arzt 100%', null, 'beta:gamma'];
const DAYS = [
  '2030-03-01',
  '2030-03-01T23:30:00Z',
  null,
  '2030-02-28',
  '2030-03-02T00:00:00Z',
  'soon',
  '2030-03-03',
];

let people: Awaited<ReturnType<typeof team>>;
let [processId, queue] = ['', ''];
let [lead, otherLead, auditor] = [] as Client[];

beforeAll(async () => {
  people = await team();
  const { system, manager, ann, bob, group } = people;
  processId = unique('claims');
  queue = await newQueue(manager, { users: [ann.id] });
  const step = {
    id: 'review',
    candidateGroups: '=groups',
    candidateUsers: '=users',
    properties: { excludedUsers: '=barred' },
  };
  await ok(system.post('/deployments', upload(lineModel(processId, [step]))));
  await declareFields(system, processId, FIELDS);
  for (const n of range(36)) {
    const variables = {
      amount: AMOUNTS[n % 11],
      customer: CUSTOMERS[n % 5],
      day: DAYS[n % 7],
      urgent: n % 2 === 0,
      owner: ` Owner${n % 3}`,
      groups: [n % 9 === 8 ? 'elsewhere' : group],
      users: [n % 4 === 0 ? ann.id : bob.id],
      barred: [n % 13 === 5 ? ann.id : 'nobody'],
    };
    const instance = await ok(system.post('/instances', { processId, variables }));
    const [task] = await openTasks(system, instance);
    await ok(manager.patch(`/tasks/${task.id}`, { priority: n % 3 }));
    if (n % 6 === 1) await ok(manager.command(task, 'enqueue', { queue }));
    if (n % 6 >= 3 && n > 12) await ann.command(task, 'claim');
    if (n % 6 === 4) await ann.command(task, 'complete');
    if (n % 12 === 3) await ann.command(task, 'release');
  }
  lead = await leadOf(system, { processes: [processId] });
  otherLead = await leadOf(system, { queues: [queue] });
  auditor = await person({ access: 'auditor' });
}, 60_000);
afterEach(() => void vi.restoreAllMocks());

const list = (who: Client, path: string, more = '') =>
  listAll(who, `${path}&processId=${processId}&limit=${more ? 4 : 200}${more}`);
const ids = (rows: any[]) => rows.map(({ id }) => id);

/** Each filter, with what it means for the values that a row shows. */
const FILTERS: Record<string, (fields: any) => boolean> = {
  '': () => true,
  '&field=amount:gte:80&field=amount:lte:1000': ({ amount }) => amount >= 80 && amount <= 1000,
  '&field=amount:lt:0': ({ amount }) => amount < 0,
  '&field=day:eq:2030-03-01': ({ day }) => day?.startsWith('2030-03-01'),
  '&field=day:gt:2030-03-01&field=amount:gt:0': ({ day, amount }) =>
    day >= '2030-03-02' && amount > 0,
};
const WORKER_FILTERS: typeof FILTERS = {
  '&field=customer:contains:ARZ': ({ customer }) => /^(ärzte|Arzt)/.test(customer),
  '&field=customer:contains:%25': ({ customer }) => customer === 'Arzt 100%',
  '&field=customer:eq:Beta:Gamma': ({ customer }) => customer === 'beta:gamma',
  '&field=urgent:eq:true&field=owner:eq:OWNER1': ({ urgent, owner }) =>
    urgent && owner === 'owner1',
};

describe.each(['few', 'many'])('C3 with %s matches', (matches) => {
  test.each([
    ['ann', '/tasks?view=available'],
    ['ann', '/tasks?view=offered'],
    ['ann', '/tasks?view=mine'],
    ['ann', '/tasks?view=done'],
    ['manager', '/tasks?view=all'],
    ['lead', '/tasks?view=all&held=false&status=open'],
    ['lead', '/instances?status=active'],
  ])('%s gets %s sorted and filtered as its rows read', async (name, path) => {
    if (matches === 'many') vi.spyOn(fieldIndex, 'findNarrowest').mockResolvedValue(null);
    const who = name === 'lead' ? lead : (people as any)[name];
    const rows = await list(who, path);
    expect(rows.length).toBeGreaterThan(1);
    const filters = { ...FILTERS, ...(name === 'ann' && WORKER_FILTERS) };
    for (const [index, [filter, holds]] of Object.entries(filters).entries()) {
      const kept = rows.filter(({ fields }) => holds(fields));
      if (filter) expect(ids(await list(who, path, filter)), filter).toEqual(ids(kept));

      const valued = kept.filter(({ fields }) => 'amount' in fields);
      const rising = ids(sortBy(valued, [({ fields }) => fields.amount, ({ id }) => Number(id)]));
      const order = index % 2 ? 'asc' : 'desc';
      const sorted = ids(await list(who, path, `${filter}&sort=field:amount&order=${order}`));
      expect(sorted.slice(0, valued.length), filter).toEqual(
        order === 'asc' ? rising : rising.reverse(),
      );
      expect(sorted.toSorted()).toEqual(ids(kept).toSorted());
      if (!path.startsWith('/tasks')) continue;
      const counted = path.replace('?', `/total?processId=${processId}${filter}&`);
      expect(await ok(who.get(counted))).toEqual({ total: kept.length });
    }
  });
});

test('C3 text sorts without case or accents, and a page may end where the values do', async () => {
  const path = `/tasks?view=available&processId=${processId}&sort=field:customer`;
  const rows = await listAll(people.ann, path);
  const customers = rows.map(({ fields }) => fields.customer);
  expect([...new Set(customers)]).toEqual(['Arzt 100%', 'ärzte', 'beta:gamma', 'Zebra', undefined]);
  const limit = customers.indexOf(undefined);
  expect(ids(await listAll(people.ann, `${path}&limit=${limit}`))).toEqual(ids(rows));
});

test('C2 managers and leads get what is marked for them, and auditors and services nothing', async () => {
  const names = async (who: Client, path: string) =>
    [...new Set((await list(who, path)).flatMap(({ fields }) => Object.keys(fields)))].sort();
  for (const path of ['/tasks?view=all', '/instances?']) {
    for (const who of [people.manager, people.system, lead])
      expect(await names(who, path)).toEqual(['amount', 'day']);
    expect(await names(auditor, path)).toEqual([]);
    expect(await list(otherLead, path, '&sort=field:amount')).toEqual([]);
    expect(await list(otherLead, path, '&field=amount:gt:0')).toEqual([]);
  }
  const [task] = await list(people.manager, '/tasks?view=all', '&field=amount:eq:900');
  const service = await person({ kind: 'service' });
  expect((await ok(service.get(`/tasks/${task.id}`))).fields).toEqual({});
});

test('C2 nobody sorts, filters, counts, searches or exports by what they cannot see', async () => {
  for (const path of [
    '/tasks?view=all',
    '/tasks/export?',
    '/instances?',
    '/tasks/total?view=all',
  ]) {
    const at = `${path}&processId=${processId}`;
    for (const [who, name] of [
      [people.manager, 'customer'],
      [lead, 'customer'],
      [auditor, 'amount'],
    ] as const) {
      await refused(who.get(`${at}&field=${name}:gt:1`), 'forbidden');
      if (!path.includes('total')) await refused(who.get(`${at}&sort=field:${name}`), 'forbidden');
    }
  }
  await refused(lead.get(`/tasks/export?processId=${processId}&columns=customer`), 'forbidden');
  expect(await list(people.manager, '/tasks?view=all', '&q=zebra')).toEqual([]);
  expect(await list(people.ann, '/tasks?view=available', '&q=zebra')).not.toEqual([]);
});

test('C2 a holder who may no longer open their tasks learns nothing from their order', async () => {
  const { system, group } = people;
  const leaver = await person({ groups: [group] });
  const offered = await list(leaver, '/tasks?view=offered', '&sort=field:amount&order=desc');
  const held = offered.slice(0, 3);
  for (const task of held) await ok(leaver.command(task, 'claim'));
  await ok(system.put(`/users/${leaver.id}`, { groups: [] }));
  const byAge = ids(held).toSorted((a, b) => a - b);
  for (const order of ['asc', 'desc'])
    expect(
      ids(await list(leaver, '/tasks?view=mine', `&sort=field:amount&order=${order}`)),
    ).toEqual(byAge);
  expect(await list(leaver, '/tasks?view=mine', '&field=amount:gt:0')).toEqual([]);
});

test('C3 an export keeps the columns, the filter and the order', async () => {
  const path = `/tasks/export?processId=${processId}&field=amount:lt:0&sort=field:amount`;
  const read = async (more: string) =>
    Papa.parse<any>((await people.manager.get(path + more)).text, {
      header: true,
      skipEmptyLines: true,
    });
  const { meta, data } = await read('');
  expect(meta.fields?.filter((name) => name.startsWith('fields'))).toEqual([
    'fields.amount',
    'fields.day',
  ]);
  expect([...new Set(data.map((row) => row['fields.amount']))]).toEqual(['-3000', '-12.5']);
  expect((await read('&columns=day')).meta.fields).not.toContain('fields.amount');
});

test.each([
  ['sort=field:nothing', 'sort'],
  ['order=desc', 'order'],
  ['field=amount:gte:1,000', 'field'],
  ['field=amount:contains:1', 'field'],
  ['field=day:eq:2030-02-30', 'field'],
  ['field=amount:about:1', 'field'],
  ['sort=field:amount&cursor=WzFd', 'cursor'],
])('C3 %s is refused', async (bad, path) => {
  const answer = people.ann.get(`/tasks?processId=${processId}&${bad}`);
  expect((await refused(answer, 'invalid_request')).errors[0].path).toBe(path);
});

test('C3 a field needs its process', async () => {
  const { detail } = await refused(people.ann.get('/tasks?sort=field:amount'), 'invalid_request');
  expect(detail).toContain('processId');
});
