import { expect, test } from 'vitest';
import { role, withData } from '../../testing/associations';
import { brief, compile, extended, formFile } from '../../testing/models';

const nodeOf = async (...given: Parameters<typeof compile>) =>
  brief((await compile(...given)).nodes.t);

test.each([
  [role('humanPerformer', 'user(ann)'), { assignee: ['ann'] }],
  [role('humanPerformer', '${owner}'), { assignee: ['juel:${owner}'] }],
  [
    role('potentialOwner', 'user(ann), group(a, b), group(${team}), clerks'),
    { candidateUsers: ['ann'], candidateGroups: ['a, b', 'juel:${team}'], candidates: ['clerks'] },
  ],
  [role('potentialOwner', '=[a, b]'), { candidates: ['feel:[a, b]'] }],
  [
    role('potentialOwner', "bpmn:getDataObject('who')"),
    { candidates: ["xpath:bpmn:getDataObject('who')"] },
  ],
  [
    '<potentialOwner><resourceRef>tns:r</resourceRef></potentialOwner>',
    { candidates: ['Team Assistant'] },
  ],
  ['<potentialOwner/>', {}],
])('the slots of %s', async (roles, slots) => {
  const roots = '<resource id="r" name="Team&#10;Assistant"/>';
  expect((await nodeOf(`<userTask id="t">${roles}</userTask>`, { roots })).slots).toEqual(slots);
});

test("an engine's assignee wins, and candidates add up", async () => {
  const roles = role('humanPerformer', 'bob') + role('potentialOwner', 'group(b)');
  const { slots } = await nodeOf(
    `<userTask id="t" camunda:assignee="ann" camunda:candidateGroups="a">${roles}</userTask>`,
  );
  expect(slots).toEqual({ assignee: ['ann'], candidateGroups: ['a', 'b'] });
});

test('D3 declared outputs have the types that are known', async () => {
  const types = ['xsd:string', 'flag', 'java.lang.Long', 'feel:number', 'com.acme.Order', 'many'];
  const outputs = types
    .map((type, at) => `<dataOutput name="o${at}" itemSubjectRef="${type}"/>`)
    .join('');
  const roots =
    '<itemDefinition id="flag" structureRef="xsd:boolean"/><itemDefinition id="many" structureRef="String" isCollection="true"/>';
  const { outputRules } = await nodeOf(
    `<userTask id="t"><ioSpecification>${outputs}<dataOutput/></ioSpecification></userTask>`,
    { roots },
  );
  expect(outputRules.declared.map(({ type }: any) => type)).toEqual([
    'string',
    'boolean',
    'integer',
    'number',
    'any',
    'any',
  ]);
});

test('associations map through data objects, and an output with none keeps its name', async () => {
  const data =
    '<dataObject id="d" name="invoice"/><dataObjectReference id="ref" dataObjectRef="d"/><dataStoreReference id="store"/>';
  const task = withData(
    'userTask',
    { bill: '@ref', kind: 'urgent', total: '${a + b}', archive: '@store' },
    { fixed: 'ref', note: null },
  );
  expect(await nodeOf(data + task)).toMatchObject({
    inputs: [
      { target: 'bill', source: 'variable:invoice' },
      { target: 'kind', source: 'urgent' },
      { target: 'total', source: 'juel:${a + b}' },
    ],
    outputs: [
      { target: 'invoice', source: 'variable:fixed' },
      { target: 'note', source: 'variable:note' },
    ],
    mappedOutputsOnly: true,
  });
});

test("a form's fields are not lost beside an association", async () => {
  const task = withData(
    'userTask',
    {},
    { fixed: 'invoice' },
    extended('<zeebe:formDefinition formId="f"/>'),
  );
  expect((await nodeOf(task, { files: { 'f.form': formFile('f') } })).mappedOutputsOnly).toBe(
    false,
  );
});

test('transformations and assignments', async () => {
  const association = (inner: string) =>
    `<dataOutputAssociation><targetRef>order</targetRef>${inner}</dataOutputAssociation>`;
  const task = withData(
    'serviceTask',
    {},
    { price: null },
    [
      '<transformation><d:literalExpression xmlns:d="urn:dmn"><d:text>price * 2</d:text></d:literalExpression></transformation>',
      '<assignment><from>out_price</from><to>#{order.price}</to></assignment>',
      '<assignment><from language="feel">price + 1</from></assignment>',
    ]
      .map(association)
      .join(''),
  );
  expect((await nodeOf(task)).outputs).toEqual([
    { target: 'order', source: 'feel:price * 2' },
    { target: 'order.price', source: 'variable:price' },
    { target: 'order', source: 'feel:price + 1' },
  ]);
});

test('lines that a modeler only draws move nothing', async () => {
  const node =
    await nodeOf(`<dataObject id="d"/><userTask id="t"><property id="x" name="__targetRef_placeholder"/>
    <dataInputAssociation><sourceRef>d</sourceRef><targetRef>x</targetRef></dataInputAssociation>
    <dataOutputAssociation><targetRef>d</targetRef></dataOutputAssociation></userTask>`);
  expect(node).toMatchObject({ inputs: [], outputs: [], mappedOutputsOnly: false });
});

test('a loop takes its collection and gives its results through associations', async () => {
  const loop = `<multiInstanceLoopCharacteristics><loopDataInputRef>in_all</loopDataInputRef><loopDataOutputRef>out_results</loopDataOutputRef>
    <inputDataItem id="item" name="line"/><outputDataItem id="result"/></multiInstanceLoopCharacteristics>`;
  const task = withData(
    'userTask',
    { all: '@d', shown: '@item' },
    { results: 'verdicts', ok: 'result' },
    loop,
  );
  expect(await nodeOf(`<dataObject id="d" name="order lines"/>${task}`)).toMatchObject({
    loop: {
      collection: "xpath:bpmn:getDataObject('order lines')",
      elementVariable: 'line',
      output: { collection: 'verdicts', element: 'variable:ok' },
    },
    inputs: [{ target: 'shown', source: 'variable:line' }],
    outputs: [],
    outputRules: { declared: [{ name: 'ok' }] },
  });
});

test('a call with inputs passes only those', async () => {
  const { toCalled } = await nodeOf(
    withData('callActivity', { trip: '@plan' }).replace('id="t"', 'id="t" calledElement="c"'),
  );
  expect(toCalled).toEqual({ all: false, mappings: [{ target: 'trip', source: 'variable:trip' }] });
});

test.each([
  ['<task id="t" startQuantity="2"/>', /startQuantity is taken as 1/],
  ['<receiveTask id="t" instantiate="true"/>', /does not start an instance/],
  ['<userTask id="t"><performer/></userTask>', /open to everybody/],
  [
    '<userTask id="t"><potentialOwner><resourceRef>r</resourceRef><resourceParameterBinding/></potentialOwner></userTask>',
    /parameters of the resource/,
  ],
])('what is not acted on is a warning: %s', async (xml, warning) => {
  expect((await compile(xml)).about('t')).toMatch(warning);
});
