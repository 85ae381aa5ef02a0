import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliseId, splitIds } from './ids';

test('I1 an id is trimmed, composed and lower-cased', () => {
  expect(normaliseId('  ZOE\u0308 ')).toBe('zo\u00eb');
});

test('I1 normalising twice changes nothing more', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary' }),
      (text) => normaliseId(normaliseId(text)) === normaliseId(text),
    ),
    { seed: 1, numRuns: 2000 },
  );
});

test('E2 ids are split on commas, without blanks or repeats', () => {
  expect(splitIds(['Ann, bob,,', ' ANN'])).toEqual(['ann', 'bob']);
});
