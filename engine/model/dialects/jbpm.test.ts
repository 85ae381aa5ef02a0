import { expect, test } from 'vitest';
import { role, withData } from '../testing/associations';
import { brief, compile, decision, dmn, extended } from '../testing/models';

const read = (body: string, options = {}) =>
  compile(body, { process: 'drools:version="1"', ...options });
const nodeOf = async (body: string, options = {}) => brief((await read(body, options)).nodes.t);

test('data inputs assign the task, and are not its data', async () => {
  const inputs = {
    GroupId: 'managers',
    ExcludedOwnerId: '@author',
    Priority: '7',
    DueDate: 'P1D',
    TaskName: 'x',
    Comment: 'See #{trip}',
    trip: '@trip',
  };
  expect(
    await nodeOf(withData('userTask', inputs, { ActorId: 'approver', approved: 'ok' })),
  ).toMatchObject({
    slots: { candidateGroups: ['managers'], excludedUsers: ['juel:${author}'] },
    priority: 7,
    dueAt: 'P1D',
    documentationTemplate: 'juel:See #{trip}',
    inputs: [{ target: 'trip' }],
    outputs: [{ target: 'approver', source: 'variable:ActorId' }, { target: 'ok' }],
    performerOutput: 'ActorId',
    outputRules: { declared: [{ name: 'approved' }], protectedNames: ['author'] },
  });
});

test('an actor is the assignee only where nobody else is named', async () => {
  const slotsOf = async (inputs: object, inner = '') =>
    (await nodeOf(withData('userTask', { ActorId: 'ann', ...inputs }, {}, inner))).slots;
  expect(await slotsOf({})).toEqual({ assignee: ['ann'] });
  expect(await slotsOf({ GroupId: 'g' })).toEqual({
    candidateUsers: ['ann'],
    candidateGroups: ['g'],
  });
  expect(await slotsOf({}, role('potentialOwner', 'bob'))).toEqual({
    candidateUsers: ['ann'],
    candidates: ['bob'],
  });
});

test("outside jBPM's files, a Comment is data like any other", async () => {
  const { nodes } = await compile(withData('userTask', { Comment: '@note' }));
  expect(nodes.t).toMatchObject({ inputs: [{ target: 'Comment' }], documentation: null });
});

test('work items, rule groups and Java services are jobs', async () => {
  const roots =
    '<interface id="i" name="com.acme.Hotels"><operation id="o" name="book"/></interface>';
  expect((await nodeOf('<task id="t" drools:taskName="Rest"/>')).job.type).toBe('Rest');
  expect((await nodeOf('<businessRuleTask id="t" drools:ruleFlowGroup="visas"/>')).job.type).toBe(
    'visas',
  );
  expect((await nodeOf('<serviceTask id="t" operationRef="o"/>', { roots })).job).toMatchObject({
    type: 'com.acme.Hotels',
    headers: { operation: 'book' },
  });
});

test('a rule task finds its decision by the names of the model and the decision', async () => {
  const files = { 'r.dmn': dmn(decision('fee', '1') + decision('tax', '2')) };
  const node = await nodeOf(
    withData('businessRuleTask', { model: 'rules' }, { 'tax name': 'due' }),
    { files },
  );
  expect(node).toMatchObject({ kind: 'ruleTask', decisionId: 'tax', resultVariable: 'tax name' });
  const missing = await read(
    withData('businessRuleTask', { model: 'other', decision: 'fee name' }),
    { files },
  );
  expect(missing.nodes.t.kind).toBe('job');
  expect(missing.about('t')).toMatch(/DMN model "other"/);
});

test('flows go by priority, and a signal by its reference', async () => {
  const scope = extended(
    '<drools:metaData name="customScope"><drools:metaValue>processInstance</drools:metaValue></drools:metaData>',
  );
  const flow = (id: string, priority: number) =>
    `<sequenceFlow id="${id}" sourceRef="t" targetRef="e" drools:priority="${priority}"><conditionExpression>return a == 1;</conditionExpression></sequenceFlow>`;
  const { nodes } = await read(
    `<exclusiveGateway id="t"/><endEvent id="e">${scope}<signalEventDefinition signalRef="done"/></endEvent>${flow('late', 10)}${flow('early', 2)}`,
  );
  expect(nodes.t.outgoing).toEqual(['early', 'late']);
  expect(brief(nodes.e.thrown)).toEqual({ kind: 'signal', name: 'done', ownInstance: true });
});

test('a variable may be named like its process', async () => {
  const { inputs } = await nodeOf(withData('serviceTask', { order: '@p' }), {
    process: 'name="Orders"',
  });
  expect(inputs).toEqual([{ target: 'order', source: 'variable:p' }]);
});

test('scripts and deadlines are warnings', async () => {
  const script = extended(
    '<drools:onExit-script><drools:script>log();</drools:script></drools:onExit-script>',
  );
  const { about } = await read(
    withData('userTask', { NotStartedReassign: '[users:bob]@[4h]' }, {}, script),
  );
  expect(about('t')).toMatch(/reassignments[^]*onExit-script listener is skipped/);
});
