import { describe, expect, test } from 'vitest';
import {
  boundary,
  call,
  end,
  error,
  escalation,
  eventSub,
  job,
  start,
  sub,
  throwing,
  times,
} from '../testing/shapes';
import { play } from '../testing/simulation';

describe('an error', () => {
  test.each([
    ['A', 'exact'],
    ['B', 'other'],
  ])('%s goes to the event with its code before a catch-all', async (code, next) => {
    const run = await play('start -> work; any -> other; a -> exact', {
      work: job(),
      any: boundary('work', error()),
      a: boundary('work', error('A')),
    });
    expect([run.raise('work', code, 'error', { n: 1 }).waiting, run.variables]).toEqual([
      [next],
      { n: 1 },
    ]);
  });

  test('rises through scopes to the nearest that catches it', async () => {
    const inner = sub('start2 -> a -> failed; start2 -> b', { failed: end(error('A')) });
    const run = await play('start -> outer; caught -> next', {
      outer: sub('start1 -> inner; wrong -> never', {
        inner,
        wrong: boundary('inner', error('B')),
      }),
      caught: boundary('outer', error('A', { 'camunda:errorCodeVariable': 'code' })),
    });
    expect([run.do('a').waiting, run.variables]).toEqual([['next'], { code: 'A' }]);
  });

  test('goes to an event sub-process before the boundary, and from there outwards', async () => {
    const handler = eventSub('inside -> fix -> again', {
      inside: start(error('A')),
      again: end(error('A')),
    });
    const run = await play('start -> s; outside -> next', {
      s: sub('start1 -> work', { work: job(), handler }),
      outside: boundary('s', error('A')),
    });
    expect(run.raise('work', 'A').waiting).toEqual(['fix']);
    expect(run.do('fix').waiting).toEqual(['next']);
  });

  test('that nothing catches is an incident, while the rest goes on', async () => {
    const run = await play('start -> work; start -> failed; start -> a', {
      work: job(),
      failed: end(error('A')),
    });
    expect(run.raise('work', 'B').waiting).toEqual(['!failed', '!work', 'a']);
    expect(run.at('work')).toMatchObject({
      message: 'Nothing catches the error "B".',
      detail: 'It broke.',
    });
    expect(run.retry('work').waiting).toEqual(['!failed', 'a', 'work']);
  });

  test('from one item interrupts the whole loop', async () => {
    const run = await play('start -> work; caught -> next', {
      work: job(times('3')),
      caught: boundary('work', error()),
    });
    expect(run.raise('work', 'A').waiting).toEqual(['next']);
  });
});

describe('an escalation', () => {
  const s = sub('start1 -> up -> a', { up: throwing(escalation('A')) });

  test.each([
    [true, ['next']],
    [false, ['a', 'next']],
  ])('interrupts only if its catcher does: %s', async (interrupts, waiting) => {
    const run = await play('start -> s; caught -> next', {
      s,
      caught: boundary('s', escalation('A'), interrupts),
    });
    expect(run.waiting).toEqual(waiting);
  });

  test('that nothing catches changes nothing', async () => {
    expect((await play('start -> s', { s })).waiting).toEqual(['a']);
  });
});

describe('across a call', () => {
  const catchesA = [{ kind: 'error', code: 'A', interrupting: true }] as any;

  test('the called process is told what its callers catch, nearest first', async () => {
    const shapes = { c: call('other'), up: boundary('c', escalation(), false) };
    const run = await play('start -> c; up -> a', shapes, {}, { callers: catchesA });
    expect(run.at('c').callers).toEqual([
      { kind: 'escalation', code: null, interrupting: false },
      ...catchesA,
    ]);
    expect(run.raise('c', 'X', 'escalation').waiting).toEqual(['a', 'c']);
    expect([run.raise('c', 'A').status, run.waiting]).toEqual(['cancelled', []]);
    expect(run.sent).toMatchObject([{ kind: 'raise', raised: { code: 'A' } }]);
  });

  test.each([
    ['A', 'completed', []],
    ['B', 'active', ['!failed', 'a']],
  ])(
    'the error %s ends the called process only if a caller catches it',
    async (code, status, waiting) => {
      const run = await play(
        'start -> a; start -> failed',
        { failed: end(error(code)) },
        {},
        { callers: catchesA },
      );
      expect([run.status, run.waiting]).toEqual([status, waiting]);
    },
  );
});
