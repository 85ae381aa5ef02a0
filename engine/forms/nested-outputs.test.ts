import { describe, expect, test } from 'vitest';
import { badPaths, formOf, submit } from './testing/forms';
import { MAX_LIST_ROWS } from './validation/bind-fields';

const required = { validate: { required: true } };

describe('nested objects', () => {
  const form = formOf(
    { type: 'textfield', key: 'customer.name', readonly: true },
    {
      type: 'group',
      path: 'customer.address',
      components: [{ type: 'textfield', key: 'city', ...required }],
    },
  );
  const stored = Object.freeze({
    customer: { id: 7, name: 'Acme', address: { city: 'Hull', zip: 'HU1' } },
  });

  test('D3 stored siblings and read-only fields stay', () => {
    expect(
      submit(form, { customer: { id: 7, name: 'Other', address: { city: 'York' } } }, stored),
    ).toEqual({
      customer: { id: 7, name: 'Acme', address: { city: 'York', zip: 'HU1' } },
    });
    expect(stored.customer.address.city).toBe('Hull');
    expect(submit(form, { customer: null }, stored)).toEqual({});
  });

  test('D3 every bad field is named by its dotted path', () => {
    const outputs = { customer: { id: 8, address: { city: '', floor: 1 } }, extra: 1 };
    expect(badPaths(form, outputs, stored)).toEqual([
      'customer.address.city',
      'customer.id',
      'customer.address.floor',
      'extra',
    ]);
    expect(badPaths(form, { customer: { address: ['York'] } }, stored)).toEqual([
      'customer.address',
    ]);
  });

  test('a number in a key is a place in a list', () => {
    const phones = formOf({ type: 'textfield', key: 'phones.0' });
    expect(submit(phones, { phones: ['1'] })).toEqual({ phones: ['1'] });
    expect(submit(phones, { phones: ['1'] }, { phones: ['2', '3'] })).toEqual({
      phones: ['1', '3'],
    });
  });
});

describe('dynamic lists', () => {
  const list = (settings = {}) =>
    formOf({
      type: 'dynamiclist',
      path: 'lines',
      ...settings,
      components: [
        { type: 'textfield', key: 'item', disabled: true },
        { type: 'number', key: 'count', ...required },
        {
          type: 'textfield',
          key: 'why',
          ...required,
          conditional: { hide: '=this.count < parent.limit' },
        },
      ],
    });
  const pen = { id: 1, item: 'pen', count: 1 };
  const ink = { id: 2, item: 'ink', count: 2 };
  const stored = { lines: [pen, ink], limit: 10 };
  const lines = (...rows) => submit(list(), { lines: rows }, stored).lines;

  test('D3 each row has its own conditions and errors', () => {
    const outputs = { lines: [{ count: 1 }, { count: 50 }, { count: 'x', other: 1 }] };
    expect(badPaths(list(), outputs, stored).sort()).toEqual([
      'lines.1.why',
      'lines.2.count',
      'lines.2.other',
    ]);
  });

  test('D3 rows keep their read-only and unshown values, and a new row has none', () => {
    expect(lines({ item: 'gold', count: 2 }, { count: 3 }, { item: 'gem', count: 4 })).toEqual([
      { ...pen, count: 2 },
      { ...ink, count: 3 },
      { count: 4 },
    ]);
  });

  test('D3 those values follow their row when one above it is removed', () => {
    expect(lines({ _row: 1, count: 5 }, { _row: null, count: 6 })).toEqual([
      { ...ink, count: 5 },
      { count: 6 },
    ]);
    expect(lines({ id: 2, count: 5 })).toEqual([{ ...ink, count: 5 }]);
    expect(lines({ item: 'ink', count: 5 })).toEqual([{ ...ink, count: 5 }]);
    expect(lines({ count: 2 })).toEqual([ink]);
    expect(lines()).toEqual([]);
  });

  test('D3 a stored row cannot be copied', () => {
    expect(lines({ _row: 0, count: 1 }, { _row: 0, count: 1 })).toEqual([pen, { count: 1 }]);
  });

  test('D3 a list that is not sent keeps its rows, which must be complete', () => {
    expect(submit(list(), {}, stored)).toEqual({});
    expect(submit(list(), {})).toEqual({});
    expect(badPaths(list(), {}, { ...stored, lines: [{ count: 11 }] })).toEqual(['lines.0.why']);
    expect(badPaths(list({ allowAddRemove: false }), {})).toEqual(['lines.0.count']);
  });

  test('D3 a hidden or read-only list is dropped whole', () => {
    for (const settings of [{ readonly: true }, { conditional: { hide: '=true' } }]) {
      expect(submit(list(settings), { lines: [{ other: 1 }] }, stored)).toEqual({});
    }
  });

  test('D3 a list of the wrong shape or length is refused', () => {
    const tooMany = Array.from({ length: MAX_LIST_ROWS + 1 }, () => ({}));
    for (const rows of ['a', [1], tooMany])
      expect(badPaths(list(), { lines: rows })).toEqual(['lines']);
    expect(badPaths(list({ allowAddRemove: false }), { lines: [{ count: 1 }] }, stored)).toEqual([
      'lines',
    ]);
  });

  test('a list inside a list sees its row numbers and the row around it', () => {
    const label = { type: 'expression', key: 'label', expression: '=parent.name + string(i[2])' };
    const form = formOf({
      type: 'dynamiclist',
      path: 'teams',
      components: [
        { type: 'textfield', key: 'name' },
        { type: 'dynamiclist', path: 'seats', components: [label] },
      ],
    });
    expect(submit(form, { teams: [{ name: 'A', seats: [{}, {}] }] })).toEqual({
      teams: [{ name: 'A', seats: [{ label: 'A1' }, { label: 'A2' }] }],
    });
  });
});
