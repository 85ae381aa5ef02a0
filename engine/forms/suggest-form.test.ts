import { expect, test } from 'vitest';
import { compileExpression } from '../expressions/compile-expression';
import { choiceForm } from './choice-form';
import { humanise } from './humanise';
import { suggestForm } from './suggest-form';
import { badPaths, submit } from './testing/forms';

function suggest(conditions: string[], declared: any[] = []): any {
  const compiled = conditions.map((text) => compileExpression(text, { position: 'condition' }));
  return suggestForm({ declared, conditions: compiled })?.components ?? null;
}
const optionsFor = (...conditions) =>
  suggest(conditions)[0].values.map(({ label, value }) => [label, value]);

test('an approval becomes Approve or Reject, and another boolean Yes or No', () => {
  expect(optionsFor('${approved}', '${!approved}')).toEqual([
    ['Approve', true],
    ['Reject', false],
  ]);
  expect(optionsFor("${tripApproved == 'true'}")).toEqual([
    ['Approve', 'true'],
    ['Reject', 'false'],
  ]);
  expect(optionsFor('=needsApproval = true')).toEqual([
    ['Yes', true],
    ['No', false],
  ]);
});

test('a string compared with literals becomes a choice, with a way to the default flow', () => {
  expect(optionsFor('=next = "send_back"', '=next = "pay"')).toEqual([
    ['Send back', 'send_back'],
    ['Pay', 'pay'],
  ]);
  expect(optionsFor('=clear = "no"')).toEqual([
    ['Yes', 'yes'],
    ['No', 'no'],
  ]);
  expect(optionsFor('=risk = "high"')).toEqual([
    ['High', 'high'],
    ['Other', 'other'],
  ]);
});

test('declared outputs give the fields, and nothing that the task would refuse is asked', () => {
  const declared = [
    { name: 'copies', type: 'integer' },
    { name: 'total', type: 'any' },
    { name: 'note', type: 'any' },
  ];
  expect(suggest(['${total > 5 && urgent}'], declared)).toMatchObject([
    { type: 'number', key: 'copies', decimalDigits: 0 },
    { type: 'number', key: 'total' },
    { type: 'textfield', key: 'note', label: 'Note' },
  ]);
});

test('with nothing to ask there is no suggestion', () => {
  expect(suggest(['${order.total > 5}'])).toBeNull();
});

test.each([
  ['invoiceVATNumber', 'Invoice VAT number'],
  ['DUE_DATE', 'Due date'],
  ['größeInCm', 'Größe in cm'],
  ['Terms & Conditions', 'Terms & Conditions'],
])('%s is labelled %s', (name, label) => {
  expect(humanise(name)).toBe(label);
});

test('a choice must be made afresh, from its options', () => {
  const form = choiceForm('flow', 'What next?', [{ value: 'a', label: 'Pay' }]);
  expect(submit(form, { flow: 'a' })).toEqual({ flow: 'a' });
  expect(badPaths(form, { flow: 'Pay' })).toEqual(['flow']);
  expect(badPaths(form, {}, { flow: 'a' })).toEqual(['flow']);
});
