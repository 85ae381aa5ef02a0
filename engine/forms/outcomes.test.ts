import { expect, test } from 'vitest';
import { compileExpression } from '../expressions/compile-expression';
import { schemaOf, type Component } from './component';
import { compileFlowableForm } from './flowable-form';
import { outcomesOf } from './outcomes';
import { suggestForm } from './suggest-form';

const choice = (more: Partial<Component> = {}): Component => ({
  type: 'radio',
  key: 'verdict',
  values: [{ value: true, label: 'Approve' }, 'later'],
  validate: { required: true },
  ...more,
});
const find = (...components: Component[]) =>
  outcomesOf(schemaOf('form', components), ['verdict', 'other']);

test('C4 the one required choice that the next gateway tests', () => {
  expect(find(choice(), choice({ key: 'untested' }), { type: 'textarea', key: 'note' })).toEqual({
    key: 'verdict',
    label: 'Verdict',
    options: [
      { value: true, label: 'Approve' },
      { value: 'later', label: 'later' },
    ],
  });
  const grouped = { type: 'group', path: 'other', components: [choice({ type: 'select' })] };
  expect(find(grouped)?.key).toBe('other.verdict');
});

test.each<[string, Component[]]>([
  ['optional', [choice({ validate: {} })]],
  ['one of two', [choice(), choice({ key: 'other' })]],
  ['of five options', [choice({ values: ['a', 'b', 'c', 'd', 'e'] })]],
  ['read-only', [choice({ readonly: '=locked' })]],
  ['sometimes hidden', [choice({ conditional: { hide: '=x' } })]],
  ['made from data', [choice({ valuesKey: 'options' })]],
  ['labelled from data', [choice({ values: [{ value: 1, label: '=name' }] })]],
  ['in a list', [{ type: 'dynamiclist', path: 'other', components: [choice()] }]],
])('C4 a choice that is %s stays a field', (_, components) => {
  expect(find(...components)).toBeNull();
});

test('C4 Flowable’s outcomes are buttons, tested or not', () => {
  const outcomes = ['Pay', 'Query', 'Park', 'Split', 'Refuse'].map((name) => ({ name }));
  const { form } = compileFlowableForm({ key: 'f', fields: [], outcomes });
  expect(outcomesOf(form.schema, [])).toMatchObject({
    key: 'form_f_outcome',
    options: { length: 5 },
  });
});

test('C4 an inferred verdict is buttons, and an inferred fact is not', () => {
  function labels(condition: string) {
    const conditions = [compileExpression(condition, { position: 'condition' })];
    const found = outcomesOf(suggestForm({ declared: [], conditions })!, [], true);
    return found?.options.map(({ label }) => label);
  }
  expect(labels('${approved && urgent}')).toEqual(['Approve', 'Reject']);
  expect(labels('${urgent}')).toBeUndefined();
});
