import { beforeAll, expect, test } from 'vitest';
import { bpmn, extended } from '@/engine/model/testing/models';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { upload } from '@/lib/testing/models';
import { person, service } from '@/lib/testing/people';

let admin: Client, ann: Client, clerk: Client, outsider: Client, manager: Client;

const deploy = (id: string, process: string, body = '<startEvent id="s"/>') =>
  ok(admin.post('/deployments', upload({ 'p.bpmn': bpmn(body, { id, process }) })));

const idsFor = async (who: Client, query = '') =>
  (await listAll(who, `/processes?limit=1${query}`)).map(({ id }) => id);

beforeAll(async () => {
  admin = await service();
  ann = await person({ id: 'ann' });
  clerk = await person({ groups: ['clerks'] });
  outsider = await person();
  manager = await person({ access: 'manager' });
  const fields = '<activiti:formProperty id="contact" default="${starter}"/>';
  await deploy(
    'open',
    'name="Zebra 100%"',
    `<documentation>For all</documentation><startEvent id="s" activiti:initiator="starter">${extended(fields)}</startEvent>`,
  );
  await deploy('closed', 'name="old name"');
  await deploy(
    'closed',
    'name="Audit" camunda:candidateStarterUsers="Ann" camunda:candidateStarterGroups="Clerks"',
  );
  await deploy('hidden', 'name="billing" camunda:isStartableInTasklist="false"');
});

test('people are offered the latest versions that they may start, by name', async () => {
  expect(await idsFor(ann)).toEqual(['closed', 'open']);
  expect(await idsFor(clerk)).toEqual(['closed', 'open']);
  expect(await idsFor(admin)).toEqual(['closed', 'open']);
  expect(await idsFor(outsider)).toEqual(['open']);
  expect(await idsFor(ann, '&q=%25')).toEqual(['open']);
});

test('only managers and admins list all', async () => {
  expect(await listAll(manager, '/processes?all=true')).toMatchObject([
    { id: 'closed', version: 2, canStart: false },
    { id: 'hidden', canStart: false },
    { id: 'open', canStart: true },
  ]);
  await refused(ann.get('/processes?all=true'), 'forbidden');
});

test('a process comes with its start form, initial data and versions', async () => {
  expect(await ok(ann.get('/processes/open'))).toMatchObject({
    documentation: 'For all',
    hasStartForm: true,
    form: { components: [{ key: 'contact' }] },
    data: { contact: 'ann' },
  });
  expect(await ok(ann.get('/processes/closed?version=1'))).toMatchObject({
    name: 'old name',
    form: null,
    versions: [{ version: 2 }, { version: 1 }],
  });
  await refused(ann.get('/processes/closed?version=3'), 'not_found');
  await refused(ann.get('/processes/unknown'), 'not_found');
});

test('a restricted process and its diagram are for its starters and managers', async () => {
  for (const path of [
    '/processes/closed',
    '/processes/closed?version=1',
    '/processes/closed/diagram',
  ]) {
    await refused(outsider.get(path), 'forbidden');
    await ok(manager.get(path));
  }
  expect((await ok(clerk.get('/processes/closed/diagram'))).xml).toMatch(
    /BPMNShape [^>]*bpmnElement="s"/,
  );
});
