import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { tag } from './testing/draw';
import { boundary, catching, each, eventSub, script, start, sub, when } from './testing/shapes';
import { play } from './testing/simulation';

test('a conditional event passes at once if it holds, else when it comes to hold', async () => {
  const shapes = { ready: catching(when('n > 1')) };
  expect((await play('start -> ready -> a', shapes, { n: 2 })).waiting).toEqual(['a']);

  const run = await play('start -> ready -> a; start -> b', shapes);
  expect(run.set({ n: 1 }).waiting).toEqual(['b']);
  expect(run.do('b', { n: 2 }).waiting).toEqual(['a']);
});

test('one that does not interrupt fires each time it turns true', async () => {
  const run = await play(
    'start -> a; high -> b',
    { high: boundary('a', when('n > 1'), false) },
    { n: 0 },
  );
  expect(run.set({ n: 2 }).set({ n: 3 }).waiting).toEqual(['a', 'b']);
  expect(run.set({ n: 0 }).set({ n: 2 }).waiting).toEqual(['a', 'b', 'b']);
});

test('an event sub-process interrupts before the token that changed the data goes on', async () => {
  const run = await play('start -> set -> end', {
    set: script('n', '2'),
    handler: eventSub('high -> a', { high: start(when('n > 1')) }),
  });
  expect([run.waiting, run.checkpoint.endEvents]).toEqual([['a'], []]);
});

test('the items of a loop see a change outside it', async () => {
  const each3 = sub(
    'startItem -> ready -> a',
    { ready: catching(when('n >= item')) },
    each('[1, 2, 3]'),
  );
  const run = await play('start -> all', { all: each3 }, { n: 0 });
  expect(run.set({ n: 2 }).waiting).toEqual(['a', 'a']);
  expect(run.do('a').set({ n: 3 }).waiting).toEqual(['a', 'a']);
});

test('a condition that fails on variables that are set is an incident', async () => {
  const run = await play('start -> ready -> a', { ready: catching(when('n')) }, { n: 'text' });
  expect(run.waiting).toEqual(['!ready']);
  expect(run.retry('ready', { n: true }).waiting).toEqual(['a']);
});

test.each([
  [{ 'camunda:variableName': 'done' }, ''],
  [
    {},
    '<extensionElements><zeebe:conditionalFilter variableNames="other, done"/></extensionElements>',
  ],
])(
  'one with a variable filter looks only when that variable changes: %j',
  async (attributes, filter) => {
    const ready = catching(
      tag('conditionalEventDefinition', attributes, `${filter}<condition>=n > 1</condition>`),
    );
    const run = await play('start -> ready -> a', { ready });
    expect(run.set({ n: 2 }).waiting).toEqual([]);
    expect(run.set({ done: true }).waiting).toEqual(['a']);
  },
);

test.each([
  ['update', [[], ['a']]],
  ['create, delete', [['a'], ['a']]],
  ['delete', [[], []]],
])('one that watches for %s looks only then', async (events, waiting) => {
  const filter = { 'camunda:variableEvents': events };
  const ready = catching(
    tag('conditionalEventDefinition', filter, '<condition>=n > 1</condition>'),
  );
  const run = await play('start -> ready -> a', { ready });
  expect([run.set({ n: 2 }).waiting, run.set({ n: 3 }).waiting]).toEqual(waiting);
});

const all = sub('start1 -> ready -> a', { ready: catching(when('n > item')) }, each('list'));
/** One item in each hundred waits for `n` to be 1, and another for 2. */
const hundreds = (count: number) => ({ n: 0, list: range(count).map((at) => at % 100) });

test('a large loop sees a change in steps that do not grow, and one that comes meanwhile too', async () => {
  const heaviestStep = async (count) => {
    const run = await play('start -> all', { all }, hundreds(count));
    Object.assign(run.options, { movesPerStep: 3, staysPaused: true });
    let most = run.set({ n: 1 }).traffic;
    for (let steps = 0; run.checkpoint.paused; steps++) {
      if (steps === 3) run.set({ n: 2 });
      run.send({ type: 'proceed', pause: Number(Object.keys(run.checkpoint.paused)[0]) });
      most = Math.max(most, run.traffic);
    }
    expect(run.open('task')).toHaveLength(count / 50);
    return most;
  };
  expect(await heaviestStep(1600)).toBeLessThan(1.2 * (await heaviestStep(800)));
});

test('all its items look before the token that changed the data goes on', async () => {
  const shapes = { all, up: script('n', '1'), down: script('n', '0') };
  const run = await play('start -> all; start -> b -> up -> down', shapes, hundreds(300));
  run.options.movesPerStep = 1;
  expect([run.do('b').open('task').length, run.variables.n]).toEqual([3, 0]);
});
