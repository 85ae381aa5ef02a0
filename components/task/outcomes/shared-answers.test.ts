import { expect, test } from 'vitest';
import { schemaOf } from '@/engine/forms/component';
import { groupByOutputs, sharedFields } from './shared-answers';

const required = { validate: { required: true } };
const FORM = schemaOf('review', [
  { type: 'number', key: 'cost.amount', ...required },
  { type: 'filepicker', key: 'receipt', ...required },
  { type: 'textarea', key: 'details' },
  { type: 'textarea', key: 'note', conditional: { hide: '=approved' }, ...required },
  { type: 'textarea', key: 'comment' },
]);

test('C5 asks once for what is lacking and for a remark, but never for a file', () => {
  const keys = (lacking: string[]) => sharedFields(FORM, lacking).map(({ key }) => key);
  expect(keys([])).toEqual(['comment']);
  expect(keys(['note', 'receipt', 'cost.amount'])).toEqual(['cost.amount', 'note', 'comment']);
});

test('C5 a note goes to all, a value only to those that lack it, and a blank to none', () => {
  const lacks: Record<string, string[]> = { a: ['note', 'cost.amount'], b: [], c: ['note'] };
  const groups = groupByOutputs(['a', 'b', 'c'], (task) => lacks[task], {
    decision: { approved: false },
    fields: sharedFields(FORM, lacks.a),
    answers: { cost: { amount: 5 }, note: 'Too late', comment: '' },
  });
  expect(groups).toEqual([
    { tasks: ['a'], outputs: { approved: false, note: 'Too late', cost: { amount: 5 } } },
    { tasks: ['b', 'c'], outputs: { approved: false, note: 'Too late' } },
  ]);
});
