import { expect, test } from 'vitest';
import { suggestForm } from '@/engine/forms/suggest-form';
import { suggestedAnswers } from './suggested-answers';
import { changedVariables, inLocale, rowFor, rowsInDraft } from './variable-rows';

test('a variable that is opened and left alone is not sent', () => {
  const data = { a: '5', b: 5, c: false, d: null, e: { f: [1] } };
  const rows = Object.entries(data).map(([name, value]) => rowFor(name, value));
  expect(changedVariables([...rows, rowFor('', '')], data)).toEqual({ ok: true, value: {} });
  expect(changedVariables(rows, { b: '5' })).toEqual({ ok: true, value: data });
});

test('each bad row says what is wrong with it', () => {
  const rows: any[] = [
    { name: ' ', type: 'text', text: 'x' },
    { name: 'a', type: 'number', text: '1,20' },
    { name: 'a ', type: 'text', text: '' },
    { name: 'b', type: 'json', text: '{' },
    { name: 'c', type: 'boolean', text: '' },
  ];
  const faults = (changedVariables(rows, {}) as any).error;
  expect(faults.flatMap(Object.keys)).toEqual(['name', 'text', 'name', 'text', 'text']);
});

test('a number keeps its value when somebody with another locale opens the draft', () => {
  const row = inLocale({ name: 'a', type: 'number', text: '1,200', locale: 'en-US' }, 'de');
  const stored = inLocale(rowFor('b', 1.234), 'de');
  expect([row.text, stored.text]).toEqual(['1200', '1,234']);
  expect(changedVariables([row, stored], {})).toEqual({ ok: true, value: { a: 1200, b: 1.234 } });
});

test.each(['number', 'json'] as const)('V2 a %s of too many digits is refused', (type) => {
  const { error }: any = changedVariables([{ name: 'a', type, text: '9007199254740993' }], {});
  expect(error[0].text).toMatch(/more digits.*text/i);
});

test('a draft of another shape gives no rows', () => {
  expect(rowsInDraft([1, { name: 'a', type: 'constructor', text: '' }, rowFor('b', 1)])).toEqual([
    rowFor('b', 1),
  ]);
});

test('a suggested form sends its choices and what changed, and never retypes a stored value', () => {
  const types = {
    approved: 'boolean',
    skipped: 'boolean',
    code: 'any',
    order: 'any',
    note: 'string',
    total: 'number',
  };
  const declared: any[] = Object.entries(types).map(([name, type]) => ({ name, type }));
  const schema = suggestForm({ declared, conditions: [] })!;
  const data = { approved: false, code: 5, order: { id: 1 }, note: 'old', total: 1 };
  const values = { approved: false, skipped: null, code: '5', order: '', note: '', total: 2 };
  expect(suggestedAnswers(schema, values, data)).toEqual({ approved: false, note: '', total: 2 });
});
