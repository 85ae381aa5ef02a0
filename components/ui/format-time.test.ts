import { expect, test } from 'vitest';
import { formatAge, formatRelative, formatTime } from './format-time';
import { fromLocalInput, toLocalInput } from './local-input';

const now = Date.parse('2027-01-10T12:00:00Z');

test('a time follows the person’s zone and locale', () => {
  const moment = '2027-01-10T23:30:00Z';
  expect(formatTime(moment, { locale: 'de-DE', timeZone: 'Europe/Berlin' })).toBe(
    '11.01.2027, 00:30',
  );
  expect(formatTime(moment, { locale: 'en-GB', timeZone: 'America/Lima' })).toBe(
    '10 Jan 2027, 18:30',
  );
});

test.each([
  ['2027-01-10T11:59:30Z', 'just now', 'now'],
  ['2027-01-10T09:00:00Z', '3 hours ago', '3h'],
  ['2026-11-10T12:00:00Z', '2 months ago', '2mo'],
  ['2027-01-12T11:00:00Z', 'in 2 days', 'now'],
])('%s is "%s", of age "%s"', (moment, relative, age) => {
  expect([formatRelative(moment, now), formatAge(moment, now)]).toEqual([relative, age]);
});

test('a date input is read and written on the person’s wall clock', () => {
  const region = { timeZone: 'Asia/Kolkata' };
  expect(fromLocalInput('2027-01-10T09:00', region)).toBe('2027-01-10T03:30:00.000Z');
  expect(toLocalInput('2027-01-10T03:30:00.000Z', region)).toBe('2027-01-10T09:00');
  expect(fromLocalInput('', region)).toBeNull();
});
