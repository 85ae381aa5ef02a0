import { expect, test } from 'vitest';
import { range } from 'es-toolkit';
import { MAX_ITEMS } from '../core/limits';
import { viewTask } from '../views';
import { after, assign, boundary, each, io, script, sub, task, times } from '../testing/shapes';
import { play } from '../testing/simulation';

const paths = 'start -> a -> next';
const dataOf = (run, { key }) => run.view((state) => viewTask(state, key)).data;

test('D2 each item has its own element and counters', async () => {
  const run = await play(paths, { a: task(each('["x", "y"]'), assign({ assignee: '=item' })) });
  const [first, second] = run.open('task');
  expect([first.eligibility.assignee, second.eligibility.assignee]).toEqual([['x'], ['y']]);
  expect(dataOf(run.do(first, { note: 1, item: 'z' }), second)).toEqual({
    item: 'y',
    loopCounter: 2,
    nrOfInstances: 2,
    nrOfActiveInstances: 1,
    nrOfCompletedInstances: 1,
    note: 1,
  });
  expect([run.do(second).waiting, run.variables, run.parts.size]).toEqual([
    ['next'],
    { note: 1 },
    0,
  ]);
});

test('outputs are collected in the order of the items, and stay out of each other’s way', async () => {
  const s = sub('start1 -> vote -> confirm', {}, each('[1, 2]', { collect: 'prefix + answer' }));
  const run = await play('start -> s', { s }, { prefix: '>', answer: 'outer' });
  const [first, second] = run.open('task');
  run.do(second, { answer: 'b' }).do(first, { answer: 'a' }).do('confirm').do('confirm');
  expect(run.variables).toEqual({ prefix: '>', answer: 'outer', results: ['>a', '>b'] });
});

test('an output mapping feeds the collection', async () => {
  const run = await play(paths, {
    a: task(each('[1]', { collect: 'twice' }), io({}, { twice: 'n * 2' })),
  });
  expect(run.do('a', { n: 4 }).variables).toEqual({ results: [8] });
});

test('a sequence runs one item at a time, across pages', async () => {
  const run = await play(
    paths,
    { a: task(each('list', { sequential: true, collect: 'item' })) },
    { list: range(205) },
  );
  for (const index of range(205)) {
    expect(run.open('task').map((wait) => dataOf(run, wait).item)).toEqual([index]);
    run.do('a');
  }
  expect([run.waiting, run.variables.results, run.parts.size]).toEqual([['next'], range(205), 0]);
});

test.each([true, false])(
  'a completion condition ends the rest (sequential: %s)',
  async (sequential) => {
    const until = 'vote = "no" or nrOfCompletedInstances = 3';
    const run = await play(paths, {
      a: task(each('[1, 2, 3, 4]', { sequential, collect: 'vote', until })),
    });
    run.do('a', { vote: 'yes' }).do('a', { vote: 'no' });
    expect([run.waiting, run.variables.results, run.parts.size]).toEqual([
      ['next'],
      ['yes', 'no', null, null],
      0,
    ]);
  },
);

test('a completion condition that fails is an incident of that item alone', async () => {
  const run = (await play(paths, { a: task(each('[1, 2]', { until: 'stop' })) })).do('a');
  expect(run.waiting).toEqual(['!a', 'a']);
  expect(run.retry('a', { stop: true }).waiting).toEqual(['next']);
});

test('an empty collection is passed', async () => {
  const run = await play(paths, { a: task(each('[]', { collect: 'item' })) });
  expect([run.waiting, run.variables]).toEqual([['next'], { results: [] }]);
});

test('items that do not wait see each other’s writes', async () => {
  const run = await play(paths, { a: script('sum', 'sum + item', each('[1, 2, 3]')) }, { sum: 0 });
  expect(run.variables).toEqual({ sum: 6 });
});

test.each([
  [each('n'), 'text', 'a list', [1]],
  [times('=n'), -1, 'a whole number', '1'],
  [times('=n'), MAX_ITEMS + 1, 'at most', 1],
])('a bad collection or count is an incident: %#', async (loop, bad, text, good) => {
  const run = await play(paths, { a: task(loop) }, { n: bad });
  expect(run.at('a', 'incident').message).toContain(text);
  expect(run.retry('a', { n: good }).waiting).toEqual(['a']);
});

test('a boundary event watches the whole loop, and one prefix withdraws its items', async () => {
  const run = await play(`${paths}; late -> b`, {
    a: task(times('3')),
    late: boundary('a', after('P1D')),
  });
  expect(run.do('a').waiting).toEqual(['a', 'a', 'late']);
  expect([run.do('late').waiting, run.parts.size]).toEqual([['b'], 0]);
  expect(run.log.at(-1)).toMatchObject({
    closed: { task: [] },
    closedPrefixes: [expect.any(String)],
  });
});

test('loops nest', async () => {
  const s = sub(
    'start1 -> a',
    { a: task(each('item', { collect: 'item * n' })) },
    each('[[1, 2], [3]]', { collect: 'results' }),
  );
  const run = await play('start -> s', { s });
  for (const wait of run.open('task').reverse()) run.do(wait, { n: 10 });
  expect([run.status, run.variables]).toEqual(['completed', { results: [[10, 20], [30]] }]);
});

test.each([true, false])(
  'a completion reads and writes as little among many items as among few (sequential: %s)',
  async (sequential) => {
    const trafficAmong = async (count: number) => {
      const list = range(count).map((n) => `person number ${n}`);
      const run = await play(
        paths,
        { a: task(each('list', { sequential, collect: 'vote' })) },
        { list },
      );
      expect(run.at('a').searchText.length).toBeLessThan(100);
      return run.do('a', { vote: 1 }).traffic;
    };
    expect(await trafficAmong(5000)).toBeLessThan((await trafficAmong(300)) + 20);
  },
);
