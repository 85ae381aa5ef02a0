import { expect, test } from 'vitest';
import { schemaOf } from '../../forms/component';
import { isFigure, readFilter, writeFilter } from './field';
import { fieldValue } from './field-value';
import { proposeFields } from './propose-fields';

test.each([
  ['text', ' Acme\0 ', 'Acme'],
  ['text', 12, '12'],
  ['text', ['a', { b: 1 }, 2], 'a, 2'],
  ['text', { a: 1 }, null],
  ['text', `${'x'.repeat(199)}😀`, `${'x'.repeat(199)}\uFFFD`],
  ['money', ' 12.50', 12.5],
  ['money', '1,250', null],
  ['number', '12345678901234567890.1', '12345678901234567890.1'],
  ['number', '1e999', null],
  ['date', '2030-01-31', '2030-01-31'],
  ['date', '2030-02-30', null],
  ['date', '31/01/2030', null],
  ['date', '2030-01-31T09:00+02:00', '2030-01-31T09:00+02:00'],
  ['date', '2030-01-31T09:00', '2030-01-31T08:00:00.000Z'],
  ['date', '2030-01-31T09:00:00@Asia/Tokyo', '2030-01-31T00:00:00.000Z'],
  ['person', ' Ann ', 'ann'],
  ['person', ['ann'], null],
  ['boolean', 'FALSE', false],
  ['boolean', true, true],
  ['boolean', 1, null],
] as const)('C1 a %s field reads %j as %j', (type, value, read) => {
  expect(fieldValue(type, value as any, 'Europe/Berlin')).toBe(read);
});

test('C3 a filter’s value may have colons, and cannot be blank', () => {
  const filter = readFilter('at:lt:2030-01-31T09:00:00Z')!;
  expect(filter).toEqual({ name: 'at', operator: 'lt', value: '2030-01-31T09:00:00Z' });
  expect(readFilter(writeFilter(filter))).toEqual(filter);
  expect(['a:eq: ', 'a:is:1', ':eq:1'].map(readFilter)).toEqual([null, null, null]);
});

test('C1 proposes the inputs of a start form that fit in a column', () => {
  const fields = proposeFields(
    schemaOf('start', [
      { type: 'number', key: 'amount', label: 'Total', appearance: { prefixAdorner: '€' } },
      { type: 'number', key: 'fee', appearance: { suffixAdorner: 'CHF' } },
      { type: 'number', key: 'days', label: '=label', appearance: { suffixAdorner: 'days' } },
      { type: 'datetime', subtype: 'date', key: 'from', dateLabel: 'First day' },
      { type: 'datetime', subtype: 'time', key: 'at' },
      { type: 'group', path: 'buyer', components: [{ type: 'select', key: 'city' }] },
      { type: 'textfield', key: 'deputy', properties: { picker: 'person' } },
      { type: 'checkbox', key: 'urgent' },
      { type: 'textfield', key: 'a:b' },
      { type: 'textarea', key: 'story' },
      { type: 'dynamiclist', path: 'lines', components: [{ type: 'number', key: 'n' }] },
    ]),
  );
  expect(
    fields.map(({ name, label, type, currency = '' }) => `${name}|${label}|${type}|${currency}`),
  ).toEqual([
    'amount|Total|money|EUR',
    'fee|Fee|money|CHF',
    'days|Days|number|',
    'from|First day|date|',
    'buyer.city|Buyer city|text|',
    'deputy|Deputy|person|',
    'urgent|Urgent|boolean|',
  ]);
  expect(fields.filter(isFigure)).toHaveLength(3);
});
