import { expect, test } from 'vitest';
import { decisionsIn } from './decisions';
import { formOf } from './testing/forms';

const radio = (key, ...values) => ({
  type: 'radio',
  key,
  values: values.map((value) => ({ value })),
});
const tick = (key) => ({ type: 'checkbox', key });
const amount = { type: 'number', key: 'amount' };
const note = { type: 'textfield', key: 'reviewNote' };

test.each([
  ['the only choice, if it is tested', [radio('next', 'a', 'b'), note], ['next'], ['next']],
  ['a verdict by name, tested or not', [tick('isApproved'), amount], [], ['isApproved']],
  ['a verdict by its options', [radio('x', 'resubmit', 'stop'), amount], [], ['x']],
  [
    'a weaker word, if it is tested',
    [tick('dataOk'), tick('termsAccepted'), amount],
    ['dataOk'],
    ['dataOk'],
  ],
  ['a typed verdict', [{ type: 'textfield', key: 'decision' }], ['decision'], ['decision']],
  [
    'a verdict in each row',
    [{ type: 'dynamiclist', path: 'l', components: [tick('approved')] }],
    [],
    ['approved'],
  ],
  [
    'not data that routes the case',
    [radio('category', 'a', 'b'), tick('needsApproval'), amount],
    ['category', 'needsApproval', 'amount'],
    [],
  ],
  ['not what is only shown', [{ ...tick('approved'), readonly: true }], ['approved'], []],
])('a decision is %s', (_, components, tested, keys) => {
  expect(decisionsIn(formOf(...components).schema, tested).map(({ key }) => key)).toEqual(keys);
});
