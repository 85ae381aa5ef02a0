import { expect, test } from 'vitest';
import { isFiltered, readListState } from './list-state';

test.each(['all', 'constructor', '__proto__', ''])('the view "%s" falls back to Mine', (view) => {
  expect(readListState({ view })).toEqual({ view: 'mine', sort: 'priority' });
});

test('only Done sorts by closing time, and does so by default', () => {
  expect(readListState({ view: 'done' }).sort).toBe('closed');
  expect(readListState({ view: 'offered', sort: 'closed' }).sort).toBe('priority');
});

test('Created by me shows open tasks until another status is asked for', () => {
  expect(isFiltered(readListState({ view: 'created' }))).toBe(false);
  expect(isFiltered(readListState({ view: 'created', status: 'cancelled' }))).toBe(true);
});
