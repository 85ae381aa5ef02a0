import { expect, test } from 'vitest';
import { neighbours } from './use-cursor';

const ids = ['1', '2', '3'];

test('with no task open, either direction opens the first', () => {
  expect(neighbours(ids, null, 0)).toEqual({ above: '1', below: '1' });
});

test('a listed task has the rows around it, wherever it stood before', () => {
  expect(neighbours(ids, '2', 0)).toEqual({ above: '1', below: '3' });
  expect(neighbours(ids, '3', 0)).toEqual({ above: '2', below: undefined });
});

test('a task that has left the list is followed by the one that took its place', () => {
  expect(neighbours(ids, '9', 1)).toEqual({ above: '1', below: '2' });
});

test('a place beyond a list that has shrunk is its end', () => {
  expect(neighbours(ids, '9', 7)).toEqual({ above: '3', below: undefined });
});
