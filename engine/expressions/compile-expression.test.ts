import { expect, test } from 'vitest';
import { compileExpression, isEvaluatedScript } from './compile-expression';
import { evaluateCondition } from './evaluate';
import { testedVariables } from './tested-variables';
import { condition, value } from './testing/run';

const FEEL = 'https://www.omg.org/spec/DMN/20191111/FEEL/';
const XPATH = 'http://www.w3.org/1999/XPath';

test.each([
  ['${a}', XPATH, 'juel'],
  ['${a}', FEEL, 'juel'],
  ['= a', XPATH, 'feel'],
  ['a = "${b}"', FEEL, 'feel'],
  ['Is Approved', FEEL, 'feel'],
  ['Loan Status = "Open"', null, 'feel'],
  ["a == 'b'", XPATH, 'juel'],
  ['true', XPATH, 'juel'],
  ['a', 'juel', 'juel'],
  ["execution.getVariable('a') === 1;", 'JavaScript', 'javascript'],
  ['return a;', null, 'java'],
  ['a', 'http://www.mvel.org/2.0', 'mvel'],
  ['a == True', 'python', 'broken'],
  ['def a = 1', 'groovy', 'broken'],
  ['', null, 'broken'],
  ['Yes', null, 'broken'],
  ['not approved', XPATH, 'broken'],
  ['amount > 100 euros', null, 'broken'],
  ['the amount is > 100 or the customer is new', null, 'broken'],
  ['Is it approved?', FEEL, 'broken'],
  ['the order is complete', FEEL, 'broken'],
  [`=${'a'.repeat(100_001)}`, null, 'broken'],
])('the condition %# is given its language', (text, language, expected) => {
  expect(compileExpression(text, { position: 'condition', language }).language).toBe(expected);
});

test.each([
  ['sales, legal', null, 'sales, legal'],
  ['manager', FEEL, 'manager'],
  ['R3/PT1H', FEEL, 'R3/PT1H'],
  ['group(sales)', FEEL, 'group(sales)'],
  ['duration("PT1H")', FEEL, 'PT1H'],
  ["bpmn:getDataObject('a')", XPATH, 1],
  ['x'.repeat(100_001), null, 'x'.repeat(100_001)],
])('the value %# is text unless it is clearly code', (text, language, expected) => {
  expect(value(text, { a: 1 }, language)).toEqual(expected);
});

test('a broken expression fails when it is reached', () => {
  expect(condition('looks fine')).toEqual({
    error: expect.stringContaining('`looks fine` is not understood'),
  });
});

test.each([
  ['a +', 'feel', true],
  ['${a}', 'JUEL', true],
  ['a + 1', null, true],
  ['print("a"); a = 1', null, false],
  ['a + 1', 'javascript', false],
  ['return a;', 'http://www.java.com/java', false],
])('the script %s in %s is evaluated: %s', (text, language, expected) => {
  expect(isEvaluatedScript(text, language)).toBe(expected);
});

test.each([
  ['=not(a) and (b or c.d)', { a: ['boolean'], b: ['boolean'] }],
  ['=a = "x" or "y" = a or a = null', { a: ['string', 'x', 'y'] }],
  [
    '=a in ("x", "y") and list contains([1, 2], b)',
    { a: ['string', 'x', 'y'], b: ['number', 1, 2] },
  ],
  [
    '=a > b or is defined(c) or list contains(d, 1)',
    { a: ['unknown'], b: ['unknown'], c: ['unknown'] },
  ],
  ['=some x in a satisfies x = 1', {}],
  ['${!a && b > 5 && c.d == 1 && e.size() > 1}', { a: ['boolean'], b: ['number', 5] }],
  ["${a.equals('x') || ['y'].contains(a) || true}", { a: ['string', 'x', 'y'] }],
  [
    "${a == 'x' || a == 1 || b == false || c.isEmpty()}",
    { a: ['unknown', 'x', 1], b: ['boolean', false] },
  ],
  ["not(bpmn:getDataObject('a'))", { a: ['boolean'] }],
  ['some prose', {}],
])('%s tests its variables', (text, expected) => {
  const tested = testedVariables(compileExpression(text, { position: 'condition' }));
  expect(
    Object.fromEntries(tested.map(({ name, kind, literals }) => [name, [kind, ...literals]])),
  ).toEqual(expected);
});

test.each([
  ['groovy', '0.1 + 0.2 == 0.3 && word'],
  ['javascript', "'1' + 2 === '12'"],
  ['http://www.mvel.org/2.0', 'return 5 / 2 == 2.5;'],
  ['http://www.java.com/java', 'return 5 / 2 == 2;'],
])('V3 a condition declared as %s keeps that language’s rules', (language, text) => {
  const expression = compileExpression(text, { position: 'condition', language });
  expect(
    evaluateCondition(expression, { word: 'x' }, { now: '2030-01-01T00:00:00Z', timeZone: 'UTC' }),
  ).toEqual({ ok: true, value: true });
});
