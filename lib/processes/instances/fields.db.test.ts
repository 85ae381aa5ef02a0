import { mapValues, range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { file, tag } from '@/engine/runtime/testing/draw';
import { call, each, parallel, properties, task } from '@/engine/runtime/testing/shapes';
import { query } from '@/lib/platform/db/query';
import { AMOUNT, declareFields, settleFields } from '@/lib/processes/testing/fields';
import { workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { startLine, upload } from '@/lib/testing/models';
import { unique } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';
import { catchUpBatch, fillBatch } from './fill-fields';

async function setUp() {
  const shop = await workshop();
  const offered = (processId: string, more = '') =>
    listAll(shop.ann, `/tasks?view=offered&sort=created&limit=200&processId=${processId}${more}`);
  return { ...shop, offered };
}

test('C1 refuses a bad declaration by its place, and an unknown process', async () => {
  const { system, deploy } = await setUp();
  const path = `/processes/${await deploy('start -> a')}/fields`;
  const faults = {
    'fields.0.currency': [{ name: 'a', type: 'money' }],
    'fields.0.name': [{ name: 'a:b', type: 'text' }],
    'fields.1.name': [AMOUNT, AMOUNT],
    'fields.0.type': [{ name: 'a', type: 'colour' }],
    fields: range(21).map((n) => ({ name: `f${n}`, type: 'text' })),
  };
  for (const [at, fields] of Object.entries(faults))
    expect((await refused(system.put(path, { fields }), 'invalid_request')).errors[0].path).toBe(
      at,
    );
  await refused(system.put('/processes/nothing/fields', { fields: [] }), 'not_found');
  const fields = [{ name: 'netTotal', type: 'money', currency: ' usd' }];
  expect((await ok(system.put(path, { fields }))).fields).toEqual([
    { name: 'netTotal', label: 'Net total', type: 'money', currency: 'USD', forManagers: false },
  ]);
});

test('C1 running cases get their values first, with progress and no new version', async () => {
  const { system, deploy, start, complete, offered } = await setUp();
  // A batch goes to any process whose round is due.
  await settleFields();
  const processId = await deploy('start -> a');
  for (const amount of range(30)) await start(processId, { amount, customer: { name: 'Zoë' } });
  await complete(await start(processId, { amount: 77 }), 'a');
  const path = `/processes/${processId}/fields`;
  const fields = [
    { ...AMOUNT, forManagers: true },
    { name: 'customer.name', type: 'text' },
  ];
  expect((await ok(system.put(path, { fields }))).filling).toEqual({ done: 0, total: 31 });

  await fillBatch();
  expect((await ok(system.get(`${path}?setUp=true`))).filling).toEqual({ done: 25, total: 31 });
  const sorted = `/tasks?view=all&status=open&processId=${processId}&sort=field:amount`;
  expect(await listAll(system, sorted)).toHaveLength(30);

  await settleFields();
  expect((await ok(system.get(`${path}?setUp=true`))).filling).toBeNull();
  expect((await offered(processId)).map(({ fields, version }) => [fields, version])).toEqual(
    range(30).map((amount) => [{ amount, 'customer.name': 'Zoë' }, 1]),
  );
  const [ended] = await listAll(system, `/instances?processId=${processId}&status=completed`);
  expect(ended.fields).toEqual({ amount: 77 });
});

test('C1 a start that the first round could not see is filled by the second', async () => {
  const { system, deploy, start, offered } = await setUp();
  const processId = await deploy('start -> a');
  await declareFields(system, processId, [AMOUNT]);
  const { id } = await start(processId, { amount: 5 });
  await query('UPDATE instances SET fields = NULL WHERE id = $1', [id]);
  await query('UPDATE tasks SET fields = NULL WHERE instance_id = $1', [id]);
  passTime(60_000);
  await settleFields();
  expect((await offered(processId))[0].fields).toEqual({ amount: 5 });
  expect(await fillBatch()).toBe(false);
});

test('C1 a task closed before a field was declared gets no value, which may be a later step’s', async () => {
  const { system, ann, deploy, start, complete, offered } = await setUp();
  const processId = await deploy('start -> a -> b -> c');
  const instance = await start(processId, { amount: 5 });
  const first = await complete(instance, 'a');
  await complete(instance, 'b', { amount: 9 });
  await declareFields(system, processId, [AMOUNT]);
  expect((await offered(processId))[0].fields).toEqual({ amount: 9 });
  expect((await ok(ann.get(`/tasks/${first.id}`))).fields).toEqual({});
});

test('a text field has the options of the choice that it comes from', async () => {
  const { system, ann } = await setUp();
  const values = [
    { value: 'trv', label: 'Travel' },
    { value: 7, label: 'Other' },
  ];
  const form = [
    { type: 'group', path: 'claim', components: [{ type: 'select', key: 'kind', values }] },
    { type: 'radio', key: 'undeclared', values },
    { type: 'textfield', key: 'note' },
  ];
  const { processId } = await startLine(system, [{ id: 'a', assignee: ann.id, form }]);
  await declareFields(
    system,
    processId,
    ['claim.kind', 'note'].map((name) => ({ name, type: 'text' })),
  );
  expect((await ok(ann.get(`/processes/${processId}/fields?options=true`))).options).toEqual({
    'claim.kind': [values[0], { value: '7', label: 'Other' }],
  });
});

test('a restricted process shows its options only to those who work on it', async () => {
  const { system, ann } = await setUp();
  const processId = unique('restricted');
  const values = [{ value: 'a', label: 'Acme' }];
  const form = [{ type: 'select', key: 'target', values }];
  const files = lineModel(processId, [{ id: 'a', assignee: ann.id, form }]);
  const restricted =
    '<process xmlns:c="http://camunda.org/schema/1.0/bpmn" c:candidateStarterGroups="board" ';
  await ok(
    system.post(
      '/deployments',
      upload(mapValues(files, (text) => text.replace('<process ', restricted))),
    ),
  );
  await declareFields(system, processId, [{ name: 'target', type: 'text' }]);
  const read = () => ok(ann.get(`/processes/${processId}/fields?options=true`));
  expect((await read()).options).toBeUndefined();
  await ok(system.post('/instances', { processId }));
  expect((await read()).options).toEqual({ target: values });
});

test('C2 a field that is removed, retyped or unmarked is gone at once, from closed tasks too', async () => {
  const { system, ann, deploy, start, complete } = await setUp();
  const processId = await deploy('start -> a -> b');
  const text = (name: string) => ({ name, type: 'text', forManagers: true });
  await declareFields(system, processId, [text('x'), text('y'), text('z')]);
  const done = await complete(await start(processId, { x: 'a', y: 'b', z: 'c' }), 'a');
  expect(done.fields).toEqual({ x: 'a', y: 'b', z: 'c' });
  const fields = [
    { name: 'y', type: 'number' },
    { name: 'z', type: 'text' },
  ];
  await ok(system.put(`/processes/${processId}/fields`, { fields }));
  expect((await ok(ann.get(`/tasks/${done.id}`))).fields).toEqual({ z: 'c' });
  for (const listed of await listAll(system, `/tasks?view=all&processId=${processId}`))
    expect(listed.fields).toEqual({});
});

test('C2 fields, the summary and the search follow their variables in open tasks only', async () => {
  const { system, ann, deploy, start, complete, offered } = await setUp();
  const summary = task(properties({ summary: '="For " + customer' }));
  const processId = await deploy('start -> fork -> a; fork -> b', {
    fork: parallel,
    a: summary,
    b: summary,
  });
  await declareFields(system, processId, [AMOUNT]);
  const instance = await start(processId, { amount: 1, customer: 'Acme' });
  const done = await complete(instance, 'a', { amount: 2, customer: 'Borealis' });
  const [other] = await offered(processId, '&q=borealis&field=amount:eq:2');
  expect(other).toMatchObject({ summary: 'For Borealis', fields: { amount: 2 }, version: 2 });
  expect(await offered(processId, '&q=acme')).toEqual([]);

  const path = `/instances/${instance.id}/variables`;
  await ok(system.patch(path, { variables: { amount: 2, unrelated: 1 } }));
  expect((await offered(processId))[0].version).toBe(2);
  await ok(system.patch(path, { variables: { amount: null } }));
  expect((await offered(processId))[0].fields).toEqual({});
  await refused(ann.command(other, 'complete', { claim: true, version: 2 }), 'stale_version');
  expect(await ok(ann.get(`/tasks/${done.id}`))).toMatchObject({
    summary: 'For Acme',
    fields: { amount: 1 },
  });
});

test('C2 the summary follows in a process that has no fields', async () => {
  const { system, deploy, start, offered } = await setUp();
  const processId = await deploy('start -> a', { a: task(properties({ summary: '=note' })) });
  const { id } = await start(processId, { note: 'Before' });
  await ok(system.patch(`/instances/${id}/variables`, { variables: { note: 'After' } }));
  expect((await offered(processId))[0].summary).toBe('After');
});

test('C2 each item shows its own element, and many items follow in the background', async () => {
  const { system, deploy, start, offered } = await setUp();
  const processId = await deploy('start -> a', { a: task(each('lines')) });
  await declareFields(system, processId, [AMOUNT, { name: 'item.n', type: 'number' }]);
  const lines = range(130).map((n) => ({ n, padding: 'x'.repeat(200) }));
  const { id } = await start(processId, { amount: 1, lines });
  const change = (amount: number) =>
    ok(system.patch(`/instances/${id}/variables`, { variables: { amount } }));
  await change(2);

  await catchUpBatch();
  await change(3);
  await settleFields();
  expect((await offered(processId)).map(({ fields }) => fields)).toEqual(
    range(130).map((n) => ({ amount: 3, 'item.n': n })),
  );
});

test('C2 a called process shows its own fields, and not its caller’s', async () => {
  const { system, deploy, start, offered } = await setUp();
  const called = await deploy('start -> inner');
  const caller = await deploy('start -> c', { c: call(called) });
  await declareFields(system, caller, [AMOUNT]);
  await declareFields(system, called, [{ name: 'part', type: 'text' }]);
  await start(caller, { amount: 9, part: 'Bolt' });
  expect((await offered(called))[0].fields).toEqual({ part: 'Bolt' });
});

test('C1 a model declares fields, and an admin’s edits last until it declares others', async () => {
  const { system, start, offered } = await setUp();
  const processId = unique('declaring');
  const path = `/processes/${processId}/fields`;
  async function deploy(paths: string, fields?: unknown) {
    const declared = tag('extensionElements', {}, properties({ fields: JSON.stringify(fields) }));
    const model = file(paths, { a: (id) => (fields ? declared : '') + task()(id) }, processId);
    const { warnings } = await ok(system.post('/deployments', upload({ 'p.bpmn': model })));
    const names = (await ok(system.get(path))).fields.map(({ name }: any) => name);
    return { names, warnings: warnings.map(({ message }: any) => message).join() };
  }
  expect((await deploy('start -> a', [AMOUNT])).names).toEqual(['amount']);
  await start(processId, { amount: 3 });
  expect((await offered(processId))[0].fields).toEqual({ amount: 3 });

  await declareFields(system, processId, [{ name: 'edited', type: 'text' }]);
  expect((await deploy('start -> a -> b', [AMOUNT])).names).toEqual(['edited']);
  expect((await deploy('start -> a', { fields: [{ name: 'n', type: 'text' }] })).names).toEqual([
    'n',
  ]);
  expect((await deploy('start -> a')).names).toEqual([]);
  expect((await deploy('start -> a', [{ name: 'n', type: 'money' }])).warnings).toContain(
    'The property "fields" is ignored. Field 1, currency: Money needs a currency',
  );
});
