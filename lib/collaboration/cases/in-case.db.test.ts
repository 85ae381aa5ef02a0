import { beforeAll, expect, test } from 'vitest';
import { tag, type Shapes } from '@/engine/runtime/testing/draw';
import {
  boundary,
  call,
  eventSub,
  exclusive,
  parallel,
  signal,
  start,
  sub,
  task,
} from '@/engine/runtime/testing/shapes';
import { db } from '@/lib/platform/db/client';
import { workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks, upload } from '@/lib/testing/models';
import { passTime } from '@/lib/testing/time';

let shop: Awaited<ReturnType<typeof workshop>>;
beforeAll(async () => void (shop = await workshop()));

/** Each step comments and completes: `a` is the oldest open task at a, `a+` the newest, `!x` a signal. */
async function play(paths: string, shapes: Shapes, steps: string, before = async () => {}) {
  const { ann, system } = shop;
  const instance = await shop.run(paths, shapes);
  const seen: Record<string, string> = {};
  for (const step of steps.split(' ')) {
    passTime(1000);
    if (step.startsWith('!')) {
      await ok(system.post('/signals', { name: step.slice(1) }));
      continue;
    }
    await before();
    const open = (await openTasks(system, instance)).filter((t) => t.elementId === step[0]);
    const at = step.endsWith('+') ? open.at(-1) : open[0];
    const comments = await listAll(ann, `/tasks/${at.id}/comments`);
    seen[step] = comments
      .map(({ text }) => text)
      .reverse()
      .join(' ');
    await ok(ann.post(`/tasks/${at.id}/comments`, { text: step }));
    await ok(ann.command(at, 'complete', { claim: true, outputs: { last: step } }));
  }
  return seen;
}

const repeated = (isSequential: boolean) =>
  tag('multiInstanceLoopCharacteristics', { isSequential }, tag('loopCardinality', {}, '2'));
const FORK = 'start -> a -> split -> b -> join -> e; split -> c -> d -> join';
const GATEWAYS = { split: parallel, join: parallel };

test('V11 a branch never sees the other, though it closed first, and the join sees both', async () => {
  expect(await play(FORK, GATEWAYS, 'a b c d e')).toEqual({
    a: '',
    b: 'a',
    c: 'a',
    d: 'a c',
    e: 'a b c d',
  });
  expect(await play(FORK, GATEWAYS, 'a c d b e')).toMatchObject({ b: 'a', e: 'a c d b' });
});

test('V11 a second round sees all of the first, and nothing beside it', async () => {
  const paths = `${FORK} ; e -> again -> [last = "e"] a; again -> end`;
  const seen = await play(
    paths,
    { ...GATEWAYS, again: exclusive('again-end') },
    'a b c d e a2 b2 c2 d2',
  );
  expect(seen.d2).toBe('a b c d e a2 c2');
});

test('V11 a partial join sees only the branches that it joins', async () => {
  const paths = 'start -> split -> a -> join -> d; split -> b -> join; split -> c';
  expect((await play(paths, GATEWAYS, 'c a b d')).d).toBe('a b');
});

test('V11 items see each other only in a sequence', async () => {
  const panel = (isSequential) => ({ s: sub('a -> b', {}, repeated(isSequential)) });
  expect(await play('start -> s -> c', panel(false), 'a b a2 b2 c')).toEqual({
    a: '',
    b: 'a',
    a2: '',
    b2: 'a2',
    c: 'a b a2 b2',
  });
  expect((await play('start -> s', panel(true), 'a b a2 b2')).b2).toBe('a b a2');
});

test('V11 holds across calls', async () => {
  const child = await shop.deploy('start -> b -> c');
  const shapes = { s: call(child, repeated(false)) };
  expect(await play('start -> a -> s -> d', shapes, 'a b c b2 c2 d')).toMatchObject({
    c2: 'a b2',
    d: 'a b c b2 c2',
  });
});

test('V11 what an event starts comes after the work that it interrupts, and beside the rest', async () => {
  const at = (isInterrupting) => ({
    s: sub('b -> c'),
    late: boundary('s', signal('go'), isInterrupting),
  });
  const paths = 'start -> a -> s -> e; late -> d';
  expect((await play(paths, at(true), 'a b !go d')).d).toBe('a b');
  expect(await play(paths, at(false), 'a b !go c d e')).toMatchObject({ d: 'a', e: 'a b c' });

  const handler = eventSub('on -> c -> d', { on: start(signal('help'), false) });
  expect(await play('start -> a -> b -> e', { handler }, 'a !help b c d e')).toMatchObject({
    d: 'a c',
    e: 'a b',
  });
});

test('V11 the entries of a scope with no start event run beside each other', async () => {
  expect((await play('a -> b; c -> d', {}, 'a c d')).d).toBe('c');
});

test('V11 tasks with no stored place go by their times', async () => {
  const forget = async () => void (await db().$executeRaw`UPDATE tasks SET place = NULL`);
  expect(await play(FORK, GATEWAYS, 'a c d b e', forget)).toMatchObject({ b: 'a', e: 'a c d b' });
});

test('V11 a file of a task beside it is neither listed nor downloaded, even once both are closed', async () => {
  const { ann, system } = shop;
  const instance = await shop.run('start -> a -> b', { a: task(repeated(false)) });
  const [hers, other] = await openTasks(system, instance);
  const file = await ok(
    ann.post(`/tasks/${hers.id}/attachments`, upload({ 'score.txt': '2 of 10' })),
  );
  for (const closing of [hers, other]) {
    await ok(ann.command(closing, 'complete', { claim: true }));
    expect(await listAll(ann, `/tasks/${other.id}/attachments`)).toEqual([]);
    await refused(ann.get(`/tasks/${other.id}/attachments/${file.id}`), 'not_found');
  }
  const [next] = await openTasks(system, instance);
  expect((await ann.get(`/tasks/${next.id}/attachments/${file.id}`)).text).toBe('2 of 10');
});
