import { expect, test } from 'vitest';
import { bpmn, extended, flow } from '@/engine/model/testing/models';
import { listAll, ok } from '@/lib/testing/api';
import { openTasks, upload } from '@/lib/testing/models';
import { person, service, unique } from '@/lib/testing/people';
import { passTime } from '@/lib/testing/time';

const START = '<startEvent id="s"/>';

async function install(body: string, { id = unique('process'), start = START, roots = '' } = {}) {
  const system = await service();
  const files = upload({ 'p.bpmn': bpmn(start + body + flow('s', 't'), { id, roots }) });
  const deployed = await ok(system.post('/deployments', files));
  async function run(variables = {}, starter = system) {
    const instance = await ok(starter.post('/instances', { processId: id, variables }));
    return { instance, task: (await openTasks(system, instance))[0] };
  }
  return { system, processId: id, deployed, run };
}

test('V7 a deployment lists the names that match no active person', async () => {
  const [full, empty, lane, ghost] = ['full', 'empty', 'Lane', 'ghost'].map(unique);
  const ann = await person({ groups: [full] });
  await ok((await service()).put(`/groups/${empty}`, {}));
  const { system, deployed, processId, run } = await install(`
    <laneSet><lane name="${lane}, North"><flowNodeRef>t</flowNodeRef></lane></laneSet><userTask id="t" name="Pay"/>
    <userTask id="u" camunda:candidateGroups="${full},${empty},\${x}" camunda:candidateUsers="${ann.id},${ghost}"/>`);
  const id = `${lane} north`.toLowerCase();
  expect(deployed.unmatched).toEqual([
    { id, name: `${lane} North`, kind: 'either', groupExists: false, usedBy: ['Pay'] },
    expect.objectContaining({ id: ghost, kind: 'user' }),
    expect.objectContaining({ id: empty, kind: 'group', groupExists: true }),
  ]);

  const { task } = await run();
  expect((await ann.get(`/tasks/${task.id}`)).status).toBe(403);
  await ok(system.put(`/groups/${encodeURIComponent(id)}/members/${ann.id}`));
  await ok(ann.command(task, 'claim'));
  expect((await ok(system.get(`/processes/${processId}`))).unmatched).toHaveLength(2);
  expect((await ok(ann.get(`/processes/${processId}`))).unmatched).toEqual([]);
});

test('V8 a first holder can hand the task back to the candidates, and take it again', async () => {
  const group = unique('team');
  const [ann, bob] = [await person(), await person({ groups: [group] })];
  const { run } = await install(
    `<userTask id="t" camunda:assignee="${ann.id}" camunda:candidateGroups="${group}"/>`,
  );
  const { task } = await run();
  expect(task.holder).toBe(ann.id);
  for (const [who, command] of [
    [ann, 'release'],
    [bob, 'claim'],
    [bob, 'release'],
    [ann, 'claim'],
  ] as const) {
    await ok(who.command(task, command));
  }
});

test('V9 only an admin or a service starts an old version, or skips a start event', async () => {
  const [worker, manager, admin] = [
    await person(),
    await person({ access: 'manager' }),
    await person({ access: 'admin' }),
  ];
  const { processId, system } = await install('<userTask id="t"/>');
  await install('<userTask id="t" name="Two"/>', { id: processId });
  const bodies: object[] = [{ processId, version: 1 }];
  for (const trigger of [
    '<messageEventDefinition messageRef="m"/>',
    '<messageEventDefinition/>',
    '<conditionalEventDefinition><condition>${true}</condition></conditionalEventDefinition>',
  ]) {
    const roots = `<message id="m" name="${unique('order')}"/>`;
    const { processId } = await install('<userTask id="t"/>', {
      roots,
      start: `<startEvent id="s">${trigger}</startEvent>`,
    });
    expect((await ok(worker.get(`/processes?q=${processId}`))).items).toEqual([]);
    bodies.push({ processId });
  }
  for (const body of bodies) {
    for (const who of [worker, manager])
      expect((await who.post('/instances', body)).body.code).toBe('forbidden');
    for (const who of [admin, system]) await ok(who.post('/instances', body));
  }
  await ok(worker.post('/instances', { processId, version: 2 }));
});

test('V9 expressions read the acting person, whatever is sent or mapped', async () => {
  const group = unique('team');
  const [ann, bob] = [await person(), await person({ groups: [group] })];
  const outputs = Object.entries({
    authenticatedUserId: 'ceo',
    by: '${authenticatedUserId}',
    user: '${currentUser()}',
    feel: '=currentUser()',
    groups: '${currentUserGroups()}',
  }).map(
    ([name, value]) => `<camunda:outputParameter name="${name}">${value}</camunda:outputParameter>`,
  );
  const { system, processId, run } =
    await install(`<userTask id="t" camunda:assignee="\${currentUser()}" camunda:candidateGroups="${group}">
    ${extended(`<camunda:inputOutput>${outputs.join('')}</camunda:inputOutput>`)}</userTask>`);
  const forged = { authenticatedUserId: 'ceo' };
  expect((await system.post('/instances', { processId, variables: forged })).status).toBe(400);
  expect((await run()).task.holder).toBeNull();

  const { instance, task } = await run({}, ann);
  expect(task.holder).toBe(ann.id);
  await ok(ann.command(task, 'release'));
  await ok(
    bob.command(task, 'complete', {
      claim: true,
      outputs: { ...forged, 'currentUserGroups()': ['board'] },
    }),
  );
  const { variables } = await ok(system.get(`/instances/${instance.id}`));
  expect(variables).toEqual({ by: bob.id, feel: bob.id, user: bob.id, groups: [group] });
});

test('V12 a name is filled in for those who may open the task, and nowhere else', async () => {
  const [ann, manager] = [await person({ access: 'manager' }), await person({ access: 'manager' })];
  const { run, processId } = await install(
    `<userTask id="t" name="Ticket \${n * 2}" camunda:assignee="${ann.id}"/>`,
  );
  const { task } = await run({ n: 40411 });
  const names = async (who, query: string) =>
    (await listAll(who, `/tasks?view=all&processId=${processId}&${query}`)).map(({ name }) => name);
  expect(await names(ann, 'q=80822+ticket')).toEqual(['Ticket 80822']);
  expect(await names(manager, 'q=80822')).toEqual([]);
  expect(await names(manager, 'q=ticket')).toEqual(['Ticket …']);
  for (const path of [
    `/tasks/export?view=all&processId=${processId}`,
    `/processes/${processId}/diagram`,
  ]) {
    expect((await ann.get(path)).text).toContain('Ticket …');
  }

  const path = `/tasks/${task.id}`;
  await ok(ann.patch(path, { name: 'Ticket 80822', priority: 60 }));
  expect((await ok(manager.get(path))).name).toBe('Ticket …');
  await ok(manager.patch(path, { name: 'Urgent ticket' }));
  expect((await ok(ann.get(path))).name).toBe('Urgent ticket');
});

test('V12 a filled name reaches neither the starter, nor a colleague who is asked', async () => {
  const [ann, starter, colleague] = [await person(), await person(), await person()];
  const { run } = await install(
    `<userTask id="t" name="Ticket \${40411 * 2}" camunda:assignee="${ann.id}"/>`,
  );
  const { instance, task } = await run({}, starter);
  const stepFor = async (who) => (await ok(who.get(`/cases/${instance.id}`))).steps[0].name;
  expect([await stepFor(ann), await stepFor(starter)]).toEqual(['Ticket 80822', 'Ticket …']);

  const asked = { userId: colleague.id, question: 'Why?', share: false };
  const question = await ok(ann.command(task, 'consult', asked));
  const seen = JSON.stringify(await ok(colleague.get(`/tasks/${question.id}`)));
  expect(seen).toContain('Ticket …');
  expect(seen).not.toContain('Ticket 80822');
});

test("a start form can keep the starter's name, whatever they send", async () => {
  const [system, ann, processId] = [await service(), await person(), unique('process')];
  const components = [{ type: 'expression', key: 'by', expression: '=initiatorName' }];
  const body = `<startEvent id="s" camunda:formRef="${processId}"/><userTask id="t"/>${flow('s', 't')}`;
  const files = upload({
    'p.bpmn': bpmn(body, { id: processId }),
    's.form': JSON.stringify({ id: processId, type: 'default', components }),
  });
  await ok(system.post('/deployments', files));
  const { id } = await ok(ann.post('/instances', { processId, variables: { by: 'Eve' } }));
  const { name } = await ok(ann.get('/me'));
  expect((await ok(system.get(`/instances/${id}`))).variables).toEqual({ by: name });
});

test('V6 a job that no worker has asked for in 15 minutes needs attention', async () => {
  const [type, manager] = [unique('type'), await person({ access: 'manager' })];
  const { system, processId, run } = await install(
    `<serviceTask id="t" name="Book" camunda:topic="${type}"/>`,
  );
  const { instance } = await run();
  await run();
  const idle = async (who) =>
    (await ok(who.get('/attention'))).jobs.filter((job) => job.processId === processId);
  passTime(14 * 60_000);
  expect(await idle(system)).toEqual([]);
  passTime(60_000);
  expect(await idle(system)).toMatchObject([
    { type, count: 2, instanceId: instance.id, elementName: 'Book' },
  ]);
  expect(await idle(manager)).toMatchObject([{ type: null, count: 2 }]);
  await ok(system.post('/jobs/activate', { type }));
  expect(await idle(system)).toEqual([]);
});
