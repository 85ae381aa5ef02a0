import { expect, test } from 'vitest';
import {
  accepted,
  bpmn,
  brief,
  compile,
  decision,
  dmn,
  extended,
  formFile,
} from '../testing/models';

const element = (name: string, settings: string, inner = '') =>
  `<${name} id="t">${extended(settings)}${inner}</${name}>`;
const nodeOf = async (...given: Parameters<typeof compile>) =>
  brief((await compile(...given)).nodes.t);

const assignment =
  '<zeebe:assignmentDefinition assignee="=owner" candidateUsers="a, b" candidateGroups="=teams"/>';

test('assignment and schedule', async () => {
  const settings = `${assignment}<zeebe:priorityDefinition priority="80"/><zeebe:taskSchedule dueDate="=due" followUpDate="2030-01-01T00:00:00Z"/>`;
  expect(await nodeOf(element('userTask', settings))).toMatchObject({
    slots: { assignee: ['feel:owner'], candidateUsers: ['a, b'], candidateGroups: ['feel:teams'] },
    priority: 80,
    dueAt: 'feel:due',
    followUpAt: '2030-01-01T00:00:00Z',
  });
});

test('a namespace counts by its URI, never by its prefix', async () => {
  const xml = bpmn(element('userTask', assignment));
  const slotsOf = async (text: string) => Object.keys((await accepted({ a: text })).nodes.t.slots);
  expect(await slotsOf(xml.replace(/zeebe([:=])/g, 'camunda$1'))).toHaveLength(3);
  expect(await slotsOf(xml.replace('camunda.org/schema/zeebe', 'example.org'))).toEqual([]);
});

test('forms, linked and embedded', async () => {
  const embedded = extended(
    `<zeebe:userTaskForm id="good">${formFile('x', 'inner')}</zeebe:userTaskForm><zeebe:userTaskForm id="bad">{</zeebe:userTaskForm>`,
  );
  const using = (name: string, id: string, link: string) =>
    `<${name} id="${id}">${extended(`<zeebe:formDefinition ${link}/>`)}</${name}>`;
  const { definition, nodes, about } = await compile(
    embedded +
      using('startEvent', 's', 'formId="f"') +
      using('userTask', 'a', 'formKey="camunda-forms:bpmn:good"') +
      using('userTask', 'b', 'formKey="camunda-forms:bpmn:bad"') +
      using('userTask', 'c', 'externalReference="https://example.org/form"'),
    { files: { 'any.form': formFile('f', 'outer') } },
  );
  expect([definition.startForm?.reads, nodes.a.outputRules.form.reads]).toEqual([
    ['outer'],
    ['inner'],
  ]);
  expect(about('b')).toMatch(/embedded form is left out/);
  expect(about('c')).toMatch(/cannot show/);
});

test('jobs and mappings', async () => {
  const settings = `<zeebe:taskDefinition type="mail" retries="5"/><zeebe:taskHeaders><zeebe:header key="from" value="us"/></zeebe:taskHeaders>
    <zeebe:ioMapping><zeebe:input source="text" target="a.b"/><zeebe:input target="c"/><zeebe:output source="=id" target="sent"/><zeebe:output source="=1"/></zeebe:ioMapping>`;
  const job = { type: 'mail', retries: '5', headers: { from: 'us' } };
  for (const name of ['serviceTask', 'scriptTask', 'businessRuleTask']) {
    const { nodes, about } = await compile(element(name, settings));
    expect(brief(nodes.t)).toMatchObject({
      job,
      inputs: [
        { target: 'a.b', source: 'text' },
        { target: 'c', source: null },
      ],
      outputs: [{ target: 'sent', source: 'feel:id' }],
      mappedOutputsOnly: true,
    });
    expect(about('t')).toMatch(/^A mapping has no target/);
  }
  expect((await nodeOf(element('endEvent', settings, '<messageEventDefinition/>'))).thrown).toEqual(
    { kind: 'job', job },
  );
});

test('a script, and a decision', async () => {
  expect(
    await nodeOf(element('scriptTask', '<zeebe:script expression="=a * 2" resultVariable="b"/>')),
  ).toMatchObject({
    script: 'feel:a * 2',
    resultVariable: 'b',
  });
  const files = {
    'r.dmn': dmn(
      decision('base', '1') + decision('fee', 'base + 1', 'base') + decision('unused', '3'),
    ),
  };
  const calling = (id: string) =>
    compile(
      element('businessRuleTask', `<zeebe:calledDecision decisionId="${id}" resultVariable="r"/>`),
      { files },
    );
  const { nodes, warnings } = await calling('fee');
  expect(brief(nodes.t)).toMatchObject({
    kind: 'ruleTask',
    decisionId: 'fee',
    resultVariable: 'r',
    resultShape: 'natural',
  });
  expect(warnings).toEqual([]);
  expect((await calling('elsewhere')).about('t')).toMatch(/not deployed/);
});

test('a call passes everything, unless it says otherwise', async () => {
  expect(
    await nodeOf(element('callActivity', '<zeebe:calledElement processId="=next"/>')),
  ).toMatchObject({
    processId: 'feel:next',
    toCalled: { all: true },
    fromCalled: { all: true },
  });
  const narrow = `<zeebe:calledElement processId="c" propagateAllParentVariables="false" propagateAllChildVariables="false"/>
    <zeebe:ioMapping><zeebe:input source="=1" target="order.id"/></zeebe:ioMapping>`;
  expect(await nodeOf(element('callActivity', narrow))).toMatchObject({
    toCalled: { all: false, mappings: [{ target: 'order', source: 'variable:order' }] },
    fromCalled: { all: false },
  });
});

test('multi-instance', async () => {
  const looping = (more: string) =>
    compile(
      `<task id="t"><multiInstanceLoopCharacteristics>${extended(`<zeebe:loopCharacteristics inputCollection="=all" inputElement="one" outputCollection="results" ${more}/>`)}</multiInstanceLoopCharacteristics></task>`,
    );
  expect(brief((await looping('outputElement="=result"')).nodes.t.loop)).toMatchObject({
    collection: 'feel:all',
    elementVariable: 'one',
    firstCounter: 1,
    output: { collection: 'results', element: 'feel:result' },
  });
  expect((await looping('')).about('t')).toMatch(/Nothing is collected/);
});

test("a message's correlation key", async () => {
  const roots = `<message id="m" name="paid">${extended('<zeebe:subscription correlationKey="=orderId"/>')}</message>`;
  expect(
    (await nodeOf('<receiveTask id="t" messageRef="m"/>', { roots })).trigger.correlationKey,
  ).toBe('feel:orderId');
});

test.each([
  [
    '<zeebe:taskListeners><zeebe:taskListener type="x"/></zeebe:taskListeners>',
    /listener . is skipped/,
  ],
  [
    '<zeebe:properties><zeebe:property name="inbound.type" value="x"/></zeebe:properties>',
    /inbound connector/,
  ],
  ['<zeebe:calledElement processId="c" bindingType="versionTag"/>', /"versionTag" binding/],
])('what is not acted on is a warning: %s', async (settings, warning) => {
  expect((await compile(element('callActivity', settings))).about('t')).toMatch(warning);
});

test('the source of a mapping is text unless it starts with =', async () => {
  const mapping =
    '<zeebe:ioMapping><zeebe:input source="echo ${HOME}" target="a"/></zeebe:ioMapping>';
  const { nodes } = await compile(element('serviceTask', mapping));
  expect(nodes.t.inputs[0].source).toEqual({ language: 'literal', value: 'echo ${HOME}' });
});
