import { expect, test } from 'vitest';
import { mergeHistograms, percentile } from './histogram';

test('histograms add up bucket by bucket', () => {
  expect(mergeHistograms([{ 0: 1, 12: 2 }, {}, { 12: 3, 3: 1 }])).toEqual({ 0: 1, 3: 1, 12: 5 });
});

test('a percentile lies between its two neighbours', () => {
  const long = percentile({ 50: 1 }, 0.5)!;
  expect(percentile({ 50: 1, 0: 1 }, 0.5)).toBeCloseTo(long / 2);
  expect(percentile({ 50: 1, 0: 1 }, 0.9)).toBeCloseTo(long * 0.9);
  expect(percentile({ 50: 1, 0: 10 }, 0.9)).toBe(0);
  expect(percentile({}, 0.5)).toBeNull();
});
