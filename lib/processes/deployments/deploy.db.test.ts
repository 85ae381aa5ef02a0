import { beforeAll, expect, test } from 'vitest';
import { bpmn, decision, dmn, extended, formFile, type Files } from '@/engine/model/testing/models';
import { db } from '@/lib/platform/db/client';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { upload } from '@/lib/testing/models';
import { person, service, unique } from '@/lib/testing/people';
import { findDecisions } from './find-decisions';
import { findDefinition } from './find-definition';

let admin: Client;
beforeAll(async () => {
  admin = await service();
});

const deploy = (files: Files, query = '') => admin.post(`/deployments${query}`, upload(files));

const body = `<userTask id="t">${extended('<zeebe:formDefinition formId="f"/>')}</userTask>
  <businessRuleTask id="r">${extended('<zeebe:calledDecision decisionId="fee" resultVariable="fee"/>')}</businessRuleTask>`;

const filesOf = (id: string) => ({
  'p.bpmn': bpmn(body, { id }),
  'f.form': formFile('f'),
  'r.dmn': dmn(decision('fee', '1')),
});

const stored = async () => [
  await db().deployment.count(),
  await db().deployedFile.count(),
  await db().definition.count(),
  await db().deployedDecision.count(),
  await db().auditEntry.count(),
];

test('a change to the model, a form or a decision makes a version; the latest content makes none', async () => {
  const id = unique('process');
  const first = filesOf(id);
  const versionAfter = async (files: Files) => (await ok(deploy(files))).processes[0].version;
  expect(await deploy(first)).toMatchObject({
    status: 201,
    body: { processes: [{ id, version: 1, changed: true }] },
  });
  expect((await ok(deploy(first))).processes).toMatchObject([{ version: 1, changed: false }]);
  expect(await versionAfter({ ...first, 'unrelated.dmn': dmn(decision('tax', '9')) })).toBe(1);
  expect(await versionAfter({ ...first, 'f.form': formFile('f', 'reason') })).toBe(2);
  expect(await versionAfter({ ...first, 'r.dmn': dmn(decision('fee', '2')) })).toBe(3);
  expect(await versionAfter(first)).toBe(4);
  expect(
    await versionAfter({ ...first, 'p.bpmn': `${first['p.bpmn']}<!-- moved a shape -->` }),
  ).toBe(5);

  const readsOf = async (version?: number) =>
    ((await findDefinition(id, version))!.definition.nodes.t as any).outputRules.form.reads;
  expect([await readsOf(2), await readsOf()]).toEqual([['reason'], ['note']]);
  expect(await findDefinition(id, 6)).toBeNull();
});

test('simultaneous deployments get one version for each content', async () => {
  const id = unique('process');
  const versionsOf = async (names: string[]) => {
    const answers = await Promise.all(
      names.map((name) => ok(deploy({ a: bpmn(`<task id="${name}"/>`, { id }) }))),
    );
    return answers.map(({ processes }) => processes[0].version).sort();
  };
  expect(await versionsOf(['a', 'a', 'a', 'a'])).toEqual([1, 1, 1, 1]);
  expect(await versionsOf(['b', 'c', 'd', 'e'])).toEqual([2, 3, 4, 5]);
});

test('a refusal lists every problem and stores nothing, and so does a dry run', async () => {
  const id = unique('process');
  const before = await stored();
  const { errors } = await refused(
    deploy({ ...filesOf(id), 'a.bpmn': bpmn('<complexGateway id="g"/>'), 'b.bpmn': '<a/>' }),
    'invalid_model',
  );
  expect(errors).toMatchObject([
    { file: 'b.bpmn', elementId: null },
    { file: 'a.bpmn', elementId: 'g' },
  ]);

  const preview = await ok(deploy(filesOf(id), '?dryRun=true'));
  expect(await stored()).toEqual(before);
  expect(preview).toEqual({ ...(await ok(deploy(filesOf(id)))), id: null });
});

test('decisions can be deployed alone, and the latest comes with those that it requires', async () => {
  const deployRules = (base: string) =>
    ok(deploy({ 'r.dmn': dmn(decision('base', base) + decision('total', 'base * 2', 'base')) }));
  await deployRules('1');
  const { processes, decisions } = await deployRules('rate');
  expect([processes, decisions.map(({ version }: any) => version)]).toEqual([[], [2, 2]]);
  expect(await findDecisions('total')).toMatchObject({
    total: { id: 'total' },
    base: { id: 'base' },
  });
  expect(await findDecisions('unknown')).toBeNull();
});

test('a deployment keeps who made it, its warnings, and its files byte for byte', async () => {
  const name = 'Prüfung 100%.bpmn';
  const bytes = Buffer.from(
    `<?xml version="1.0" encoding="ISO-8859-1"?>${bpmn('<userTask id="t" name="ü"/>', { id: unique('p') })}`,
    'latin1',
  );
  const { id, warnings } = await ok(deploy({ [name]: bytes }));

  expect(await ok(admin.get(`/deployments/${id}`))).toMatchObject({
    deployedBy: admin.id,
    files: [{ name, size: bytes.length }],
    warnings,
    warningCount: 2,
  });
  const download = await admin.send('GET', `/deployments/${id}/files/${encodeURIComponent(name)}`);
  expect(download.headers.get('content-disposition')).toMatch(/^attachment/);
  expect(Buffer.from(await download.arrayBuffer())).toEqual(bytes);
  expect(
    await db().auditEntry.count({ where: { subject: `deployment:${id}`, actor: admin.id } }),
  ).toBe(1);

  const all = await listAll(admin, '/deployments?limit=3');
  expect([all[0].id, all.length]).toEqual([id, await db().deployment.count()]);
  await refused(admin.get(`/deployments/${id}/files/other`), 'not_found');
  await refused(admin.get('/deployments/999999'), 'not_found');
});

test('a form with text that the database cannot hold is refused', async () => {
  const labelled = (label: string) => {
    const form = JSON.stringify({ id: 'f', components: [{ type: 'textfield', key: 'a', label }] });
    return deploy({ ...filesOf(unique('process')), 'f.form': form });
  };
  await refused(labelled('\0'), 'invalid_model');
  await refused(labelled('\\\ud800'), 'invalid_model');
  await ok(labelled('\\u0000 😀'));
});

test('only admins deploy, and see deployments', async () => {
  const manager = await person({ access: 'manager' });
  await refused(manager.post('/deployments', upload(filesOf('p'))), 'forbidden');
  for (const path of ['/deployments', '/deployments/1', '/deployments/1/files/p.bpmn']) {
    await refused(manager.get(path), 'forbidden');
  }
});
