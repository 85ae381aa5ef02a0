import { expect, test } from 'vitest';
import { MAX_VARIABLE_SIZE } from './limits';
import { shape, tag } from '../testing/draw';
import { after, boundary, io, job, pass, script, sub, task } from '../testing/shapes';
import { play } from '../testing/simulation';

test('D2 an output goes to the nearest scope that has its name, else to the process', async () => {
  const s = sub(
    'start1 -> a',
    { a: task(io({ own: '1' })) },
    io({ inner: '1' }, { seen: 'inner' }),
  );
  const run = await play('start -> s', { s }, { inner: 0 });
  expect(run.do('a', { own: 2, inner: 2, fresh: 2 }).variables).toEqual({
    inner: 0,
    seen: 2,
    fresh: 2,
  });
});

test('an output mapping keeps the rest local, and a dotted target changes one field', async () => {
  const a = task(io({}, { 'order.state.paid': 'paid', 'order.copy': 'order.state.paid' }));
  const run = await play('start -> a', { a }, { order: { id: 1, state: { sent: true } } });
  expect(run.do('a', { paid: 5 }).variables).toEqual({
    order: { id: 1, state: { sent: true, paid: 5 }, copy: 5 },
  });
});

test('lists and maps are built from their parts', async () => {
  const list = tag('camunda:list', {}, tag('camunda:value', {}, '${n}'));
  const map = tag('camunda:map', {}, tag('camunda:entry', { key: 'all' }, list));
  const mapping = tag(
    'camunda:inputOutput',
    {},
    tag('camunda:outputParameter', { name: 'out' }, map),
  );
  const run = await play(
    'start -> a',
    { a: pass(tag('extensionElements', {}, mapping)) },
    { n: 1 },
  );
  expect(run.variables.out).toEqual({ all: [1] });
});

test('a failed output mapping keeps the results, and no timer undoes the work', async () => {
  const mapping = tag(
    'camunda:inputOutput',
    {},
    tag('camunda:outputParameter', { name: 'twice' }, '${n * 2}'),
  );
  const shapes = {
    a: task(tag('extensionElements', {}, mapping)),
    late: boundary('a', after('P1D')),
  };
  const run = (await play('start -> a -> next; late -> end', shapes)).do('a', {
    n: 'two',
    note: 'kept',
  });
  expect([run.waiting, run.variables]).toEqual([['!a'], {}]);
  expect([run.retry('a', { n: 2 }).waiting, run.variables]).toEqual([
    ['next'],
    { n: 2, twice: 4, note: 'kept' },
  ]);
});

test('a correction at a failed flow reaches past the task’s own inputs', async () => {
  const run = (await play('start -> a -> [ok] next', { a: task(io({ ok: 'false' })) })).do('a');
  expect(run.retry('a', { ok: true }).waiting).toEqual(['next']);
});

test('a data object has its initial value unless one is given', async () => {
  const value = tag('extensionElements', {}, tag('flowable:value', {}, 'initial'));
  const shapes = {
    a: shape('dataObject', { name: 'a' }, value),
    b: shape('dataObject', { name: 'b' }, value),
  };
  expect((await play('start -> wait', shapes, { b: 'given' })).variables).toEqual({
    a: 'initial',
    b: 'given',
  });
});

test('a large variable is a part, read only by what needs it', async () => {
  const big = 'x'.repeat(100_000);
  const shapes = { a: job(), measure: script('size', 'string length(big)'), b: job() };
  const run = await play(
    'start -> first -> a -> measure -> b',
    { ...shapes, first: job() },
    { big },
  );
  expect(run.do('first').traffic).toBeLessThan(1000);
  expect(run.do('a').variables).toEqual({ big, size: 100_000 });
  expect([run.do('b', { big: 'small' }).parts.size, run.variables.big]).toEqual([0, 'small']);
});

test('a large local variable goes with its scope', async () => {
  const run = await play(
    'start -> a -> b',
    { a: job(io({ copy: 'big' })) },
    { big: 'x'.repeat(5000) },
  );
  expect([run.parts.size, run.do('a').parts.size]).toEqual([2, 1]);
});

test.each([
  ['over the size limit', { huge: 'x'.repeat(MAX_VARIABLE_SIZE) }, 'is over 16 MB'],
  ['called RUNTIME (D4)', { RUNTIME: {} }, 'RUNTIME'],
])('a variable %s is an incident, and nothing is written', async (_, outputs, text) => {
  const run = (await play('start -> a', { a: job() })).do('a', { n: 1, ...outputs });
  expect([run.at('a').message, run.variables]).toEqual([expect.stringContaining(text), {}]);
});

test('names such as __proto__ are just names', async () => {
  const odd = JSON.parse(
    `{"__proto__": {"n": 1}, "constructor": 2, "toString": "${'x'.repeat(5000)}"}`,
  );
  const run = (await play('start -> constructor -> __proto__ -> b'))
    .do('constructor', odd)
    .do('__proto__');
  expect(JSON.stringify(run.variables)).toBe(JSON.stringify(odd));
  expect(Object.keys(run.checkpoint.completedBy)).toEqual(['constructor', '__proto__']);
});
