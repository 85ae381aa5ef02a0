import { expect, test } from 'vitest';
import { formatField, sortedBy } from './format-field';
import { readColumns, toggleSort } from '@/components/kit/navigation/table-state';

const BERLIN = { locale: 'de-DE', timeZone: 'Europe/Berlin' };
const HAWAII = { locale: 'en-US', timeZone: 'Pacific/Honolulu' };

test.each([
  [{ type: 'money', currency: 'EUR' }, 12000.5, BERLIN, '12.000,50 €'],
  [{ type: 'money', currency: 'JPY' }, 1200, HAWAII, '¥1,200'],
  [{ type: 'money', currency: 'USD' }, 0.125, HAWAII, '$0.125'],
  [{ type: 'number' }, '12345678901234567890.1', HAWAII, '12,345,678,901,234,567,890.1'],
  [{ type: 'date' }, '2030-03-01', HAWAII, 'Mar 1, 2030'],
  [{ type: 'date' }, '2030-03-01T23:30:00Z', BERLIN, '02.03.2030, 00:30'],
  [{ type: 'boolean' }, false, BERLIN, 'No'],
] as const)('C13 %j shows %j in the reader’s locale', (field, value, region, shown) => {
  expect(formatField(field, value, region).replace(/\s/g, ' ')).toBe(shown);
});

const options = [
  { value: 'a', label: 'Travel' },
  { value: 'b', label: 'Meals' },
  { value: 'a, b', label: 'Both' },
];

test('a choice shows its label, and a value that is no longer offered shows as it is', () => {
  const shown = ['a', 'a, b', 'b, a, gone'].map((value) =>
    formatField({ type: 'text', options }, value, BERLIN),
  );
  expect(shown).toEqual(['Travel', 'Both', 'Meals, Travel, gone']);
});

test('a heading says so when its order is not that of what is shown', () => {
  expect(sortedBy({ type: 'person' })).toBe('by id');
  expect(sortedBy({ type: 'text', options })).toBe('by code');
  const alike = ['Travel', 'Meals'].map((label) => ({ value: label.toLowerCase(), label }));
  expect(sortedBy({ type: 'text', options: alike })).toBeUndefined();
});

test('figures sort from the largest first, and text from the start', () => {
  const amount = { name: 'amount', type: 'money' } as const;
  expect(toggleSort(amount, {})).toEqual({ sort: 'field:amount', order: 'desc' });
  expect(toggleSort(amount, toggleSort(amount, {})).order).toBe('asc');
  expect(toggleSort({ name: 'name', type: 'text' }, toggleSort(amount, {})).order).toBe('asc');
});

test('no choice of columns is the usual ones, and a column that is gone is passed over', () => {
  const all = ['a', 'b', 'c'].map((name) => ({ name, isUsual: name !== 'c' }));
  const names = (columns?: string) => readColumns(all, columns).map(({ name }) => name);
  expect([names(), names('c,gone,a'), names(',')]).toEqual([['a', 'b'], ['a', 'c'], []]);
});
