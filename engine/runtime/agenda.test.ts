import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { MAX_PASSES, MAX_SUSPECT_MS, SUSPECT_PASSES } from './core/limits';
import { CHECKPOINT_FORMAT } from './core/state';
import { exclusive, pass, repeatWhile, script, times, each, sub, task } from './testing/shapes';
import { play, prepare } from './testing/simulation';

const counting = 'start -> count -> g -> [n < goal] count; g -> end';
const shapes = { count: script('n', 'n + 1'), g: exclusive('g-end') };

test('a loop with no wait is an incident, while the rest goes on', async () => {
  const run = await play('start -> a -> b -> a; start -> c', { a: pass(), b: pass() });
  expect(run.waiting).toEqual(['!a', 'c']);
  expect(run.at('a').message).toContain('without waiting');
});

test('so is an endless standard loop, or one that doubles its tokens', async () => {
  expect((await play('start -> a', { a: pass(repeatWhile('true')) })).waiting).toEqual(['!a']);
  const doubling = await play('start -> a -> b -> a; a -> c -> a', {
    a: pass(),
    b: pass(),
    c: pass(),
  });
  expect(new Set(doubling.waiting)).toEqual(new Set(['!a']));
});

test('a slow loop is stopped by time, and a retry goes on where it stopped', async () => {
  const run = await prepare(counting, shapes);
  let spentMs = 0;
  run.spentMs = () => (spentMs += MAX_SUSPECT_MS + 1);
  expect(run.start({ n: 0, goal: 1e9 }).variables.n).toBe(SUSPECT_PASSES);
  expect([run.retry('count', { goal: 150 }).status, run.variables.n]).toEqual(['completed', 150]);
});

test('a loop is stopped however often it is paused', async () => {
  const run = await play(counting, shapes, { n: 0, goal: 1e9 }, { movesPerStep: 75 });
  expect([run.waiting, run.variables.n]).toEqual([['!count'], MAX_PASSES]);
});

test('nested loops start their items a page at a time, innermost first', async () => {
  const s = sub('start1 -> a', { a: task(times('110')) }, times('110'));
  const run = await play('start -> s', { s }, {}, { movesPerStep: 500, staysPaused: true });
  while (run.checkpoint.paused) {
    expect(run.checkpoint.paused[1].moves.length).toBeLessThan(500);
    run.send({ type: 'proceed', pause: 1 });
  }
  expect(run.open('task')).toHaveLength(110 * 110);
});

test('other commands come between a pause and its end', async () => {
  const a = task(each('list', { until: 'nrOfActiveInstances = 998' }));
  const options = { movesPerStep: 10, staysPaused: true };
  const run = await play('start -> a -> next', { a }, { list: range(1000) }, options);
  run.do('a').do('a').send({ type: 'proceed', pause: 1 });
  expect([run.waiting, run.checkpoint.paused, run.parts.size]).toEqual([['next'], undefined, 0]);
});

test('many items are not a runaway loop', async () => {
  const run = await play('start -> a', { a: pass(times(`${MAX_PASSES + 1}`)) });
  expect(run.status).toBe('completed');
});

test('a checkpoint of a newer format is refused', async () => {
  const run = await play('start -> a');
  run.checkpoint.format = CHECKPOINT_FORMAT + 1;
  expect(() => run.do('a')).toThrow('newer Baton');
});

test('a command for a wait of another kind does nothing', async () => {
  const run = await play('start -> a');
  expect(run.send({ type: 'complete', key: run.at('a').key, variables: {} })).toBe(false);
});
