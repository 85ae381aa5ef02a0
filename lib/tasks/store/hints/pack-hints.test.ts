import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import type { Hint } from './hint';
import { packHints } from './pack-hints';

test('ten thousand hints become a few payloads that NOTIFY takes, with none lost', () => {
  const ids = range(1_000_000, 1_010_000).map(String);
  const people = range(300).map((n) => `${'ß'.repeat(100)}${n}`);
  const payloads = packHints([
    ...ids.map((id): Hint => ({ kind: 'changed', ids: [id], was: null })),
    { kind: 'notified', ids: people },
  ]);
  expect(payloads.length).toBeLessThan(40);
  expect(Math.max(...payloads.map((payload) => Buffer.byteLength(payload)))).toBeLessThan(8000);
  const hints: Hint[] = payloads.flatMap((payload) => JSON.parse(payload));
  expect(hints.flatMap((hint) => hint.ids)).toEqual([...ids, ...people]);
});
