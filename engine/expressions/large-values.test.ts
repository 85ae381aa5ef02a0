import { range } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onShortNumbers } from './feel/core/arithmetic';
import { decimal } from './feel/core/values';
import { value } from './testing/run';

const numbers = range(100_000).map((at) => ((at * 7919) % 100_000) + 0.25);
const variables = {
  numbers,
  names: numbers.map((number) => `n${number}`),
  items: numbers.map((_, at) => ({ sku: `SKU-${at}`, price: 19.99, count: at % 2 })),
  wide: Object.fromEntries(range(5000).map((at) => [`key${at}`, at])),
  line: range(100_000).join(),
};

test.each([
  ['=sum(for item in items return item.price * item.count)', 999_500],
  ['=count(for item in items return {sku: item.sku, total: item.price * item.count})', 100_000],
  ['=count(items[price > 10 and count > 0])', 50_000],
  ['=[sort(numbers)[-1], sort(names)[1]]', [99_999.25, 'n0.25']],
  ['=count(sort(sublist(items, 1, 3000), function(a, b) a.sku < b.sku))', 3000],
  ['=every n in 1..20000 satisfies date("2030-01-02") > date("2030-01-01")', true],
  ['=median(numbers)', 49_999.75],
  ['=count(distinct values(names))', 100_000],
  ['${items.contains(items[99999])}', true],
  ['${line.split(",").size()}', 100_000],
])('a list of 100,000 is within the limits: %s', (text, expected) => {
  expect(value(text, variables)).toEqual(expected);
});

test.each([
  '${items.contains(wide)}',
  '${items.indexOf(wide)}',
  '${line.replaceAll("", "")}',
  `\${line.matches("(?i)[${'Ā-𞤀'.repeat(100)}]")}`,
  `=matches("a", "[${'Ā-𞤀'.repeat(100)}]", "i")`,
  '=for n in 1..100 return matches("a", "(?i)[Ā-𞤀]" + string(n))',
  '=count(for n in 1..1000 return string(1e6000))',
])('work that is slow in ways that its size hides is charged for: %#', (text) => {
  expect(value(text, variables)).toEqual({ error: expect.stringMatching(/steps|too much data/) });
});

test('the short way of calculating gives exactly the decimal result', () => {
  const amount = fc
    .tuple(fc.oneof(fc.integer({ min: -99_999, max: 99_999 }), fc.maxSafeInteger()), fc.nat(5))
    .map(([digits, places]) => Number(`${digits}e-${places}`));
  const methods = { '+': 'plus', '-': 'minus', '*': 'times' } as const;
  fc.assert(
    fc.property(amount, fc.constantFrom('+', '-', '*'), amount, (one, operator, other) => {
      const short = onShortNumbers(one, operator, other);
      return short === null || decimal(one)[methods[operator]](other).eq(short);
    }),
    { seed: 1, numRuns: 10_000 },
  );
  expect(onShortNumbers(1.1, '+', 2.2)).toBe(3.3);
});
