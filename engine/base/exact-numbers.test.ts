import fc from 'fast-check';
import { expect, test } from 'vitest';
import { INEXACT_NUMBER, isHeldExactly, parseExactJson } from './exact-numbers';

test.each([
  '0',
  '-0.0',
  '0e-999999999999999999',
  '19.99',
  '1.10000000000000000000',
  '9007199254740992',
  '1790000000000000000',
  '0.30000000000000004',
  '1E+21',
  '5e-324',
])('V2 %s is held exactly', (text) => expect(isHeldExactly(text)).toBe(true));

test.each([
  '9007199254740993',
  '1790000000000000123',
  '1234567890123456.78',
  '0.10000000000000001',
  '1e400',
  '1e-400',
  '1e-999999999999999999',
  'twelve',
])('V2 %s is not held exactly', (text) => expect(isHeldExactly(text)).toBe(false));

test.each([
  ['9007199254740993', ''],
  ['{"a":1,"rows":[{"id":1},{"id":-9007199254740993}]}', 'rows.1.id'],
  ['{"a\\"":"\\\\","b":1e999}', 'b'],
])('V2 %s is refused with its path', (json, path) => {
  expect(parseExactJson(json)).toEqual({ ok: false, error: { path, message: INEXACT_NUMBER } });
});

test('V2 long digits in text are text', () => {
  const value = { '9007199254740993': 'say "9007199254740993" \\', n: 1e21 };
  expect(parseExactJson(JSON.stringify(value))).toEqual({ ok: true, value });
});

test('V2 whatever JavaScript writes is read back', () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      expect(parseExactJson(json)).toEqual({ ok: true, value: JSON.parse(json) });
    }),
    { seed: 1, numRuns: 500 },
  );
});
