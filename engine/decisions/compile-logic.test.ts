import { expect, test } from 'vitest';
import { cell, decide, decision, dmn, input, output, table } from './testing/dmn';

const feel = (text) => cell('literalExpression', text);
const entry = (name, logic) =>
  `<contextEntry>${name && `<variable name="${name}"/>`}${logic}</contextEntry>`;
const context = (...entries) => `<context>${entries.join('')}</context>`;
const model = (name, logic) =>
  `<businessKnowledgeModel name="${name}"><encapsulatedLogic>${logic}</encapsulatedLogic></businessKnowledgeModel>`;
const invoke = (name, bindings = {}) =>
  `<invocation>${feel(name)}${Object.entries(bindings)
    .map(([key, text]) => `<binding><parameter name="${key}"/>${feel(text)}</binding>`)
    .join('')}</invocation>`;
const valueOf = async (logic, variables = {}, beside = '') =>
  (await decide(dmn(decision('d', logic) + beside), variables)).value;

test("a context's entries see those before them, and a last one without a name is its result", async () => {
  const fees = table('', input('Size and weight') + output('fee'), ['< 10 => 4', '>= 10 => 9']);
  const entries = [
    entry('Size and weight', feel('box.Outer Size + box.Net Weight')),
    entry('fee', fees),
  ];
  const box = { 'Outer Size': 3, 'Net Weight': 8 };
  expect(await valueOf(context(...entries, entry('', feel('fee * 2'))), { box })).toBe(18);
  expect(await valueOf(context(...entries, entry('', feel(''))), { box })).toEqual({
    'Size and weight': 11,
    fee: 9,
  });
});

test('a list gives its items, and a relation an object for each row', async () => {
  expect(await valueOf(`<list>${feel('1')}${feel('a')}</list>`, { a: 2 })).toEqual([1, 2]);
  const relation = `<relation><column name="a"/><column name="b"/><row>${feel('1')}${feel('a')}</row></relation>`;
  expect(await valueOf(relation, { a: 2 })).toEqual([{ a: 1, b: 2 }]);
});

test('an invocation gives a knowledge model its parameters', async () => {
  const swapped = invoke('Take away', { a: 'b', b: 'a' });
  expect(await valueOf(swapped, { a: 2, b: 7 }, model('Take away', feel('a - b')))).toBe(5);
});

test('invocations that go round in a circle or multiply are cut off', async () => {
  expect(await valueOf(invoke('m'), {}, model('m', invoke('m')))).toEqual({
    error: expect.stringContaining('too deeply'),
  });
  const levels = Array.from({ length: 9 }, (_, at) =>
    model(`m${at}`, `<list>${at < 8 ? invoke(`m${at + 1}`).repeat(9) : ''}</list>`),
  );
  expect(await valueOf(invoke('m0'), {}, levels.join(''))).toEqual({
    error: expect.stringContaining('steps'),
  });
});

test('an aggregation over several outputs, which Flowable allows, sums each', async () => {
  const columns = input('1') + output('a') + output('b');
  const sums = table('hitPolicy="COLLECT" aggregation="SUM"', columns, [
    '- => 1 | 2',
    '- => 3 | 4',
  ]);
  expect(await valueOf(sums)).toEqual({ a: 4, b: 6 });
});
