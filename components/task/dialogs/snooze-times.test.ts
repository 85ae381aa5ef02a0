import { expect, test } from 'vitest';
import { snoozeTimes } from './snooze-times';

const at = (label, now, timeZone) =>
  snoozeTimes(now, { timeZone }).find((time) => time.label === label)!.at;

test('tomorrow morning is 9:00 on the wall clock across a daylight-saving change', () => {
  expect(at('Tomorrow morning', '2027-03-26T15:00:00Z', 'Europe/Berlin')).toBe(
    '2027-03-27T08:00:00.000Z',
  );
  expect(at('Tomorrow morning', '2027-03-27T15:00:00Z', 'Europe/Berlin')).toBe(
    '2027-03-28T07:00:00.000Z',
  );
});

test('the day is the person’s own, not Greenwich’s', () => {
  const sundayInLondonMondayInTokyo = '2027-01-10T20:00:00Z';
  expect(at('Next Monday', sundayInLondonMondayInTokyo, 'Europe/London')).toBe(
    '2027-01-11T09:00:00.000Z',
  );
  expect(at('Next Monday', sundayInLondonMondayInTokyo, 'Asia/Tokyo')).toBe(
    '2027-01-18T00:00:00.000Z',
  );
});
