import { describe, expect, test } from 'vitest';
import { startTriggersOf } from '../start-triggers';
import { shape, tag } from '../testing/draw';
import {
  after,
  boundary,
  catching,
  end,
  eventBased,
  every,
  io,
  message,
  signal,
  start,
  throwing,
  when,
} from '../testing/shapes';
import { play, prepare } from '../testing/simulation';

describe('a boundary event', () => {
  const paths = 'start -> a -> end; late -> b';

  test('O8 that interrupts withdraws the task and its other events', async () => {
    const run = await play(paths, {
      late: boundary('a', after('PT2H')),
      stop: boundary('a', signal('stop')),
    });
    const { key } = run.at('a');
    expect(run.at('late').dueAt).toBe('2030-01-01T02:00:00.000Z');
    expect(run.do('late').waiting).toEqual(['b']);
    expect(run.send({ type: 'completeTask', key, performer: 'ann', outputs: {} })).toBe(false);
  });

  test('stops waiting when its activity completes', async () => {
    const run = await play(paths, { late: boundary('a', after('PT2H')) });
    const { key } = run.at('late');
    expect(run.do('a').waiting).toEqual([]);
    expect(run.send({ type: 'trigger', key, variables: {} })).toBe(false);
  });

  test('on a cycle fires once a round, and once for rounds that were missed', async () => {
    const run = await play(paths, { late: boundary('a', every('R5/PT1H'), false) });
    const { key } = run.at('late');
    run.now = '2030-01-01T03:30:00.000Z';
    expect(run.do('late').waiting).toEqual(['a', 'b', 'late']);
    expect(run.send({ type: 'trigger', key, variables: {} })).toBe(false);
    expect(run.at('late').dueAt).toBe('2030-01-01T04:00:00.000Z');
    run.now = '2030-01-01T05:00:00.000Z';
    expect(run.do('late').waiting).toEqual(['a', 'b', 'b']);
  });

  test('that does not interrupt catches every message', async () => {
    const run = await play(paths, { late: boundary('a', message('note'), false) });
    expect(run.do('late', { n: 1 }).do('late', { n: 2 }).waiting).toEqual(['a', 'b', 'b', 'late']);
    expect(run.variables).toEqual({ n: 2 });
  });

  test('that cannot be set is an incident, and the task can still be worked', async () => {
    const run = await play(paths, { late: boundary('a', after('=wait')) }, { wait: 'my secret' });
    expect(run.waiting).toEqual(['!late', 'a']);
    expect(run.at('late').message).not.toContain('my secret');
    expect(run.retry('late', { wait: 'PT1H' }).waiting).toEqual(['a', 'late']);
    expect(run.do('a').status).toBe('completed');
  });
});

describe('a message', () => {
  test('is correlated by the key of the model, else by the business key', async () => {
    const shapes = {
      paid: catching(message('paid', 'order')),
      sent: shape('receiveTask', { messageRef: 'message.sent' }),
    };
    const run = await play(
      'start -> paid -> sent -> end',
      shapes,
      { order: 17 },
      { businessKey: 'B-1' },
    );
    expect(run.at('paid')).toMatchObject({ kind: 'message', name: 'paid', correlationKey: '17' });
    expect(run.do('paid', { amount: 5 }).at('sent').correlationKey).toBe('B-1');
    expect([run.do('sent').status, run.variables]).toEqual(['completed', { order: 17, amount: 5 }]);
  });

  test('with no usable key is an incident', async () => {
    const run = await play('start -> paid', { paid: catching(message('paid', 'order')) });
    expect(run.at('paid').message).toContain('correlation key');
    expect(run.retry('paid', { order: 'x'.repeat(256) }).waiting).toEqual(['!paid']);
  });

  test('or a signal that is thrown carries its mapped inputs alone', async () => {
    const shapes = { tell: throwing(message('news'), io({ n: '1' })), end: end(signal('done')) };
    const run = await play('start -> tell -> end', shapes, { secret: 1 }, { businessKey: 'B-1' });
    expect(run.sent).toEqual([
      { kind: 'message', name: 'news', correlationKey: 'B-1', variables: { n: 1 } },
      { kind: 'signal', name: 'done', correlationKey: null, variables: {} },
    ]);
  });

  test('starts a process at its own start event', async () => {
    const shapes = {
      ordered: start(message('order')),
      mapped: start(message('other'), true, io({}, { kept: 'n' })),
    };
    const from = (startEvent) =>
      play('start -> a; ordered -> b; mapped -> c', shapes, { n: 1 }, { startEvent });
    const [plain, mapped] = [await from('ordered'), await from('mapped')];
    expect([plain.waiting, plain.variables]).toEqual([['b'], { n: 1 }]);
    expect([mapped.waiting, mapped.variables]).toEqual([['c'], { kept: 1 }]);
  });
});

test('the start triggers of a process are its messages, signals and timers that can be evaluated', async () => {
  const shapes = {
    m: start(message('order')),
    s: start(signal('go')),
    t: start(every('R/P1D')),
    bad: start(after('=x')),
    c: start(when('x')),
  };
  const { definition, now } = await prepare('m -> a; s -> a; t -> a; bad -> a; c -> a', shapes);
  expect(startTriggersOf(definition, { now, timeZone: 'UTC' })).toMatchObject([
    { elementId: 'm', kind: 'message', name: 'order' },
    { elementId: 's', kind: 'signal', name: 'go' },
    { elementId: 't', kind: 'timer', schedule: { dueAt: '2030-01-02T00:00:00.000Z' } },
  ]);
});

test('an incomplete event is an incident when it is reached', async () => {
  const run = await play('start -> wait -> end', { wait: catching(tag('timerEventDefinition')) });
  expect(run.waiting).toEqual(['!wait']);
});

describe('an event-based gateway', () => {
  test.each([
    ['paid', 'a'],
    ['late', 'b'],
  ])('follows the first event alone: %s', async (first, next) => {
    const shapes = { g: eventBased, paid: catching(message('paid')), late: catching(after('P1D')) };
    const run = await play('start -> g -> paid -> a; g -> late -> b', shapes);
    expect(run.waiting).toEqual(['late', 'paid']);
    expect([run.do(first, { n: 1 }).waiting, run.variables]).toEqual([[next], { n: 1 }]);
    expect(run.checkpoint.passed).toContain(`g-${first}`);
  });

  test('that leads to something other than an event is an incident', async () => {
    const run = await play('start -> g -> a; g -> late', {
      g: eventBased,
      late: catching(after('P1D')),
    });
    expect(run.waiting).toEqual(['!g']);
  });
});
