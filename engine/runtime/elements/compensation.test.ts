import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import {
  after,
  boundary,
  compensation,
  each,
  end,
  error,
  eventSub,
  job,
  pass,
  start,
  sub,
  throwing,
  times,
  undoes,
} from '../testing/shapes';
import { play, prepare } from '../testing/simulation';
import { viewTask } from '../views';

const undo = throwing(compensation());

test('undoes what has finished, newest first, and waits for each handler', async () => {
  const shapes = { undo, undoA: undoes('a'), undoB: undoes('b'), undoC: undoes('c') };
  const run = (await play('start -> a -> b -> undo -> next; start -> c', shapes)).do('a').do('b');
  expect(run.waiting).toEqual(['c', 'undoB']);
  expect(run.do('undoB').waiting).toEqual(['c', 'undoA']);
  expect(run.do('undoA').waiting).toEqual(['c', 'next']);
});

test('can name one activity, and undoes nothing twice', async () => {
  const shapes = {
    first: throwing(compensation('a')),
    end: end(compensation()),
    undoA: undoes('a'),
    undoB: undoes('b'),
  };
  const run = (await play('start -> a -> b -> first -> end', shapes)).do('a').do('b');
  expect(run.do('undoA').waiting).toEqual(['undoB']);
  expect(run.do('undoB').status).toBe('completed');
});

test('does not undo an activity that was interrupted', async () => {
  const run = await play('start -> a; late -> undo -> next', {
    undo,
    undoA: undoes('a'),
    late: boundary('a', after('P1D')),
  });
  expect(run.do('late').waiting).toEqual(['next']);
});

test('runs the handler of a repeated activity once', async () => {
  const run = await play('start -> a -> undo -> next', {
    a: pass(times('3')),
    undo,
    undoA: undoes('a'),
  });
  expect(run.do('undoA').waiting).toEqual(['next']);
});

test('reaches into finished sub-processes, each with the variables that it had', async () => {
  const s = sub(
    'start1 -> a',
    { a: pass(), undoA: undoes('a') },
    each('["hotel", "car"]', { sequential: true }),
  );
  const run = await play('start -> s -> undo -> next', { s, undo });
  expect(run.at('undoA').searchText).toContain('car');
  expect(run.do('undoA').at('undoA').searchText).toContain('hotel');
  expect(run.do('undoA').waiting).toEqual(['next']);
});

test('leaves a sub-process to its own compensation event sub-process', async () => {
  const handler = eventSub('asked -> tell -> inner', {
    asked: start(compensation()),
    inner: end(compensation()),
  });
  const s = sub('start1 -> a', { a: pass(), undoA: undoes('a'), handler });
  const run = await play('start -> s -> undo -> next', { s, undo });
  expect(run.waiting).toEqual(['tell']);
  expect(run.do('tell').do('undoA').waiting).toEqual(['next']);
});

test('from an error handler undoes the scope around it', async () => {
  const handler = eventSub('failed -> undo', { failed: start(error()), undo });
  const run = await play('start -> a -> work', { work: job(), undoA: undoes('a'), handler });
  expect(run.do('a').raise('work', 'X').waiting).toEqual(['undoA']);
  expect(run.do('undoA').status).toBe('completed');
});

test('the checkpoint does not grow with the items that can be undone', async () => {
  const sizeAfter = async (count) => {
    const s = sub('start1 -> a', { a: pass(), undoA: undoes('a') }, each('list'));
    const list = range(count).map((at) => `item${at} ${'x'.repeat(200)}`);
    const run = await play('start -> s -> b -> undo -> next', { s, undo }, { list });
    const saved = JSON.stringify(run.checkpoint).length;
    run.do('b').do('undoA');
    expect(run.view((at) => viewTask(at, run.at('undoA').key))?.data.item).toBe(list.at(-2));
    run.send({ type: 'cancel' });
    expect(run.parts.size).toBe(1);
    return saved;
  };
  expect(await sizeAfter(600)).toBeLessThan(1.2 * (await sizeAfter(150)));
});

test('undoes the items of nested loops that finished in another version', async () => {
  const shapes = (id) => {
    const inner = sub(`start2 -> ${id}`, { [id]: pass(), undoA: undoes(id) }, times('2'));
    return { s: sub('start1 -> inner', { inner }, times('2')), undo };
  };
  const paths = 'start -> s -> b -> undo -> next';
  const run = await play(paths, shapes('a'));
  expect(run.migrate((await prepare(paths, shapes('z'))).definition, { a: 'z' })).toEqual([]);
  run.do('b').do('undoA').do('undoA').do('undoA').do('undoA');
  expect([run.waiting, run.parts.size]).toEqual([['next'], 0]);
});

test('undoes items that are listed in the checkpoint, as older versions stored them', async () => {
  const s = sub('start1 -> a', { a: pass(), undoA: undoes('a') }, each('["hotel", "car"]'));
  const run = await play('start -> s -> b -> undo -> next', { s, undo });
  run.checkpoint.process.done = [...run.parts].flatMap(([key, json]) =>
    key.startsWith('c') ? JSON.parse(json) : [],
  );
  run.parts.clear();
  expect(run.do('b').at('undoA').searchText).toContain('car');
  expect(run.do('undoA').do('undoA').waiting).toEqual(['next']);
});
