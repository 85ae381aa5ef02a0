import { expect, test } from 'vitest';
import {
  after,
  boundary,
  catching,
  exclusive,
  inclusive,
  link,
  pass,
  throwing,
} from '../testing/shapes';
import { play } from '../testing/simulation';

const shapes = { split: inclusive('split-c'), join: inclusive() };
const diamond =
  'start -> split; split -> [x] a -> join; split -> [y] b -> join; split -> c -> join; join -> next';

test.each([
  [true, true, ['a', 'b']],
  [true, false, ['a']],
  [false, false, ['c']],
])('joins exactly the branches that it started: %s %s', async (x, y, started) => {
  const run = await play(diamond, shapes, { x, y });
  started.forEach((id, at) => {
    expect(run.waiting).toEqual(started.slice(at));
    run.do(id);
  });
  expect(run.waiting).toEqual(['next']);
});

test('a flow with no condition counts as true, so the default is not taken', async () => {
  const run = await play('start -> split -> a; split -> c', { split: inclusive('split-c') });
  expect(run.waiting).toEqual(['a']);
});

test('in a loop, each round joins its own branches', async () => {
  const paths = `${diamond} -> again -> [more] split; again -> end`;
  const run = await play(paths, { ...shapes, again: exclusive('again-end') }, { x: true, y: true });
  expect(run.do('a').waiting).toEqual(['b']);
  expect(run.do('b').do('next', { more: true, x: false }).waiting).toEqual(['b']);
  expect(run.do('b').do('next', { x: true }).do('b').waiting).toEqual(['a']);
  expect(run.do('a').do('next', { more: false }).status).toBe('completed');
});

test('fires when the token that it waited for turns away', async () => {
  const paths = 'start -> a -> join -> next; start -> b -> g -> [stay] join; g -> end';
  const run = (await play(paths, { join: inclusive(), g: exclusive('g-end') })).do('a');
  expect(run.waiting).toEqual(['b']);
  expect(run.do('b', { stay: false }).waiting).toEqual(['next']);
});

test('waits for a token that could come by a boundary event or a link', async () => {
  const run = await play('start -> a -> join -> next; start -> b -> end; late -> out; in -> join', {
    join: inclusive(),
    late: boundary('b', after('PT1H')),
    out: throwing(link('x')),
    in: catching(link('x')),
  });
  expect(run.do('a').waiting).toEqual(['b', 'late']);
  expect(run.do('late').waiting).toEqual(['next']);
});

test('does not wait for a token that could also reach a flow that is filled', async () => {
  const paths = 'start -> a -> m -> join -> next; start -> b -> g -> [x] m; g -> join';
  const run = await play(paths, { join: inclusive(), m: pass(), g: exclusive('g-join') });
  expect(run.do('a').waiting).toEqual(['b', 'next']);
});
