import { expect, test } from 'vitest';
import { changedFields, withChanges } from './own-changes';

test('a stale form keeps what others changed, and makes its own changes', () => {
  const before = {
    name: 'A',
    active: true,
    users: ['ann', 'bob', 'cy'],
    to: { host: 'a', port: 1 },
  };
  const current = {
    name: 'A',
    active: false,
    users: ['ann', 'cy', 'di'],
    to: { host: 'b', port: 1 },
  };
  const after = { name: 'B', active: true, users: ['bob', 'cy', 'ed'], to: { host: 'a', port: 2 } };
  expect(withChanges(current, before, after)).toEqual({
    name: 'B',
    active: false,
    users: ['cy', 'di', 'ed'],
    to: { host: 'b', port: 2 },
  });
  expect(withChanges(null, before, after)).toEqual(after);
  expect(changedFields(before, { ...before, name: 'B' })).toEqual({ name: 'B' });
});
