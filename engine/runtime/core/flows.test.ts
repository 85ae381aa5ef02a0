import { describe, expect, test } from 'vitest';
import { shape } from '../testing/draw';
import { catching, exclusive, link, parallel, pass, throwing } from '../testing/shapes';
import { play } from '../testing/simulation';

test('a token passes plain tasks, waits at a user task and ends', async () => {
  const run = await play('start -> note -> a -> end', { note: pass() });
  expect([run.status, run.waiting]).toEqual(['active', ['a']]);
  expect(run.checkpoint.passed).toEqual(['start', 'start-note', 'note', 'note-a', 'a']);
  expect(run.do('a').checkpoint).toMatchObject({ status: 'completed', endEvents: ['end'] });
});

test('several flows out of an activity split, and several into one do not wait', async () => {
  const run = await play('start -> a -> b -> d; a -> c -> d');
  expect(run.do('a').waiting).toEqual(['b', 'c']);
  expect(run.do('b').do('c').waiting).toEqual(['d', 'd']);
  expect(run.do('d').status).toBe('active');
  expect(run.do('d').status).toBe('completed');
});

test.each([
  [5, ['always', 'big', 'some']],
  [1, ['always', 'some']],
  [0, ['always', 'none']],
])('an activity takes its default flow only if no condition holds: %i', async (n, waiting) => {
  const paths = 'start -> a -> [n > 3] big; a -> [n > 0] some; a -> none; a -> always';
  const run = await play(paths, { a: shape('userTask', { default: 'a-none' }) });
  expect(run.do('a', { n }).waiting).toEqual(waiting);
});

test('a scope with no start event starts at its nodes without incoming flows', async () => {
  expect((await play('a -> b; c')).waiting).toEqual(['a', 'c']);
});

test('a link carries the token to its catching end', async () => {
  const run = await play('start -> out; in -> a', {
    out: throwing(link('x')),
    in: catching(link('x')),
  });
  expect(run.waiting).toEqual(['a']);
});

describe('an exclusive gateway', () => {
  const paths = 'start -> a -> g -> [n > 10] big; g -> [n > 0] small';

  test.each([
    [11, 'big'],
    [1, 'small'],
    [0, 'none'],
  ])('takes the first flow that holds: %i', async (n, next) => {
    const run = await play(`${paths}; g -> none`, { g: exclusive('g-none') });
    expect(run.do('a', { n }).waiting).toEqual([next]);
  });

  test('with no flow to take is an incident, and the completion stands', async () => {
    const run = (await play(paths, { g: exclusive() })).do('a', { n: 0 });
    expect(run.waiting).toEqual(['!g']);
    expect(run.checkpoint.completedBy).toEqual({ a: 'ann' });
    expect(run.retry('g').waiting).toEqual(['!g']);
    expect(run.retry('g', { n: 2 }).waiting).toEqual(['small']);
  });
});

describe('a parallel gateway', () => {
  const shapes = { fork: parallel, join: parallel };

  test('waits for every incoming flow', async () => {
    const run = await play(
      'start -> fork -> a -> join -> c; fork -> b -> join; fork -> join',
      shapes,
    );
    expect(run.do('b').waiting).toEqual(['a']);
    expect(run.do('a').waiting).toEqual(['c']);
  });

  test('counts flows, not tokens, and keeps the spare token for the next round', async () => {
    const paths =
      'start -> fork; fork -> a1 -> a -> join -> c; fork -> a2 -> a; fork -> b1 -> b -> join; fork -> b2 -> b';
    const run = await play(paths, { ...shapes, a: pass(), b: pass() });
    expect(run.do('a1').do('a2').waiting).toEqual(['b1', 'b2']);
    expect(run.do('b1').waiting).toEqual(['b2', 'c']);
    expect(run.do('b2').waiting).toEqual(['c', 'c']);
  });

  test('that can never fire is an incident, not a silent hang', async () => {
    const paths = 'start -> g -> [true] a -> join -> end; g -> [false] b -> join';
    const run = (await play(paths, { g: exclusive(), join: parallel })).do('a');
    expect(run.at('join').message).toContain('nothing can arrive');
    expect(run.retry('join').waiting).toEqual(['!join']);
  });
});
