import { expect, test } from 'vitest';
import { maskName } from './mask-name';

test.each([
  ['Ticket ${id} for #{who.name}', 'Ticket … for …'],
  ["Pay ${big ? '}' : amount} now", 'Pay … now'],
  ['="Review " + vendor + string(a + 1) + " \\"today\\""', 'Review … "today"'],
  ['=if big then "A" + x + "B" else "C"', '…'],
  ['=title', '…'],
  ['Costs $5 {net} => pay', 'Costs $5 {net} => pay'],
  ['=> Next', '=> Next'],
])('V12 others see %s as %s', (name, masked) => {
  expect(maskName(name)).toBe(masked);
});
