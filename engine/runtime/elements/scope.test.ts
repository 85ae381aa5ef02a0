import { describe, expect, test } from 'vitest';
import { currentElements } from '../views';
import { shape } from '../testing/draw';
import {
  after,
  boundary,
  call,
  end,
  eventSub,
  job,
  message,
  start,
  sub,
  task,
  terminate,
  times,
} from '../testing/shapes';
import { play } from '../testing/simulation';

test('a sub-process ends when its last token does', async () => {
  const run = await play('start -> s -> next', { s: sub('start1 -> a -> end1; start1 -> b') });
  expect(currentElements(run.checkpoint)).toEqual(['s', 'a', 'b']);
  expect(run.do('a').waiting).toEqual(['b']);
  expect(run.do('b').waiting).toEqual(['next']);
});

test('an empty sub-process is passed', async () => {
  expect((await play('start -> s -> next', { s: shape('subProcess') })).waiting).toEqual(['next']);
});

const nested = {
  outer: sub('start1 -> inner; start1 -> work; late -> end1', {
    inner: sub('start2 -> a; start2 -> called; start2 -> many', {
      called: call('other'),
      many: task(times('2')),
    }),
    work: job(),
    late: boundary('inner', after('P1D')),
  }),
  stop: boundary('outer', message('stop')),
};

test('O8 interrupting a scope withdraws all that is nested in it', async () => {
  const run = await play('start -> outer; stop -> next', nested);
  expect(run.waiting).toEqual(['a', 'called', 'late', 'many', 'many', 'stop', 'work']);
  expect([run.do('stop').waiting, run.parts.size]).toEqual([['next'], 0]);
});

test('O8 cancelling leaves the variables alone, and nothing takes effect afterwards', async () => {
  const run = await play('start -> outer', nested, { n: 1 });
  expect(run.send({ type: 'cancel' })).toBe(true);
  expect([run.status, run.waiting, run.parts.size, run.variables]).toEqual([
    'cancelled',
    [],
    0,
    { n: 1 },
  ]);
  expect(run.send({ type: 'cancel' })).toBe(false);
});

describe('a terminate event', () => {
  test('O8 completes the process and withdraws the other tasks', async () => {
    const run = (await play('start -> a -> stop; start -> b', { stop: end(terminate) })).do('a');
    expect([run.status, run.waiting, run.checkpoint.endEvents]).toEqual([
      'completed',
      [],
      ['stop'],
    ]);
  });

  test('in a sub-process ends only that', async () => {
    const s = sub('start1 -> a -> stop; start1 -> b', { stop: end(terminate) });
    expect((await play('start -> s -> next; start -> c', { s })).do('a').waiting).toEqual([
      'c',
      'next',
    ]);
  });

  test('keeps a task of the same step from ever being announced', async () => {
    const run = await play('start -> a; start -> stop', { stop: end(terminate) });
    expect(run.log[0].opened.task).toEqual([]);
  });
});

describe('an event sub-process', () => {
  const around = (isInterrupting: boolean) => ({
    s: sub('start1 -> a', {
      handler: eventSub('told -> b', { told: start(message('news'), isInterrupting) }),
      other: eventSub('tick -> c', { tick: start(after('P1D'), false) }),
    }),
    late: boundary('s', after('P2D')),
  });

  test('that interrupts takes over its scope, which then goes on normally', async () => {
    const run = (await play('start -> s -> next', around(true))).do('told', { n: 1 });
    expect([run.waiting, run.variables]).toEqual([['b', 'late'], { n: 1 }]);
    expect(run.do('b').waiting).toEqual(['next']);
  });

  test('that does not interrupt runs each time, and the scope waits for it', async () => {
    const run = (await play('start -> s -> next', around(false))).do('told').do('told');
    expect(run.do('a').do('b').waiting).toEqual(['b', 'late', 'tick', 'told']);
    expect(run.do('b').waiting).toEqual(['next']);
  });
});
