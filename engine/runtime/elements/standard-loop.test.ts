import { expect, test } from 'vitest';
import { repeatWhile, script, task } from '../testing/shapes';
import { play } from '../testing/simulation';

const paths = 'start -> a -> next';

test('runs once, and again while its condition holds', async () => {
  const run = await play(paths, { a: task(repeatWhile('again')) }, { again: false });
  expect(run.do('a', { again: true }).waiting).toEqual(['a']);
  expect(run.do('a', { again: false }).waiting).toEqual(['next']);
});

test('that tests first may not run at all', async () => {
  const run = await play(paths, { a: task(repeatWhile('false', { testBefore: true })) });
  expect(run.waiting).toEqual(['next']);
});

test.each([
  [repeatWhile('true', { loopMaximum: 3 }), 3],
  [repeatWhile('', { loopMaximum: 2 }), 2],
  [repeatWhile('loopCounter < 4'), 4],
])('counts its rounds: %#', async (loop, rounds) => {
  const run = await play(paths, { a: script('n', 'n + 1', loop) }, { n: 0 });
  expect([run.waiting, run.variables]).toEqual([['next'], { n: rounds }]);
});

test('a condition that fails is one incident, and the round is not done again', async () => {
  const run = (await play(paths, { a: task(repeatWhile('again')) })).do('a');
  expect(run.waiting).toEqual(['!a']);
  expect(run.retry('a', { again: false }).waiting).toEqual(['next']);
});
