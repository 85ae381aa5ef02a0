import { expect, test } from 'vitest';
import { absenceDates } from './absence-dates';

test('the day on which the clocks go forward is 23 hours long', () => {
  expect(
    absenceDates('2030-03-31', '2030-03-31', { timeZone: 'Europe/Berlin', locale: null }),
  ).toEqual({
    startsAt: '2030-03-30T23:00:00.000Z',
    endsAt: '2030-03-31T22:00:00.000Z',
  });
});
