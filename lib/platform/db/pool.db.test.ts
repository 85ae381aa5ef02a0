import { expect, test } from 'vitest';
import { query } from './query';

test.each([
  '2030-01-02T03:04:05.000Z',
  '2030-01-02T03:04:05.600Z',
  '2030-01-02T03:04:05.060Z',
  '2030-01-02T03:04:05.678Z',
  '0001-01-01T00:00:00.000Z',
  'infinity',
])('the time %s comes back as it went in', async (time) => {
  expect(await query('SELECT $1::timestamptz AS time', [time])).toEqual([{ time }]);
});
