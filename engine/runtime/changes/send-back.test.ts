import { expect, test } from 'vitest';
import { assign, each, exclusive, parallel, properties, sub, task } from '../testing/shapes';
import { play } from '../testing/simulation';
import { sendingBack, viewSendBack } from './send-back';

const GATEWAYS = { split: parallel, join: parallel, split2: parallel, join2: parallel };
const FORK = 'start -> first -> split -> a -> join; split -> b -> join';
const TO_ANN = { holder: 'ann', by: 'bob', note: 'Wrong total' };

const sendBack = (run, from: string, to: string) =>
  run.send(sendingBack(run.at(from).key, to, TO_ANN));

test.each([
  ['out of a branch', `${FORK} -> last`, 'first a', 'b', 'first', 'first a b last'],
  ['into one branch', `${FORK} -> last`, 'first a b', 'last', 'a', 'a last'],
  [
    'into one branch, inside a loop',
    `${FORK} -> last -> again; again -> [false] first; again -> end`,
    'first a b',
    'last',
    'a',
    'a last',
  ],
  [
    'from a later fork into one branch',
    `${FORK} -> split2 -> c -> join2; split2 -> d -> join2 -> last`,
    'first a b',
    'c',
    'b',
    'b c d last',
  ],
  [
    'out of a multi-instance task',
    'start -> first -> many',
    'first',
    'many',
    'first',
    'first many many',
  ],
  ['out of a sub-process', 'start -> first -> inner', 'first', 'x', 'first', 'first x y'],
  ['into a sub-process', 'start -> inner -> last', 'x y', 'last', 'x', 'x last'],
])('sending back %s does each step once more', async (_, paths, done, from, to, again) => {
  const shapes = {
    ...GATEWAYS,
    again: exclusive(),
    many: task(each('[1, 2]')),
    inner: sub('x; y'),
  };
  const used = Object.entries(shapes).filter(([id]) => paths.split(/\W+/).includes(id));
  const run = await play(paths, Object.fromEntries(used));
  for (const id of done.split(' ')) run.do(id);
  expect(sendBack(run, from, to)).toBe(true);
  expect(run.waiting).toEqual([to]);
  for (const id of again.split(' ')) run.do(id);
  expect(run.status).toBe('completed');
});

test('sending back across branches is no way around a step', async () => {
  const run = await play(`${FORK} -> again; again -> [true] first; again -> end`, {
    split: parallel,
    join: parallel,
    again: exclusive(),
    b: task(properties({ sendBackTo: 'a, first; nowhere' })),
  });
  run.do('first').do('a').do('b').do('first');
  const { steps } = run.view((state) => viewSendBack(state, run.at('b').key));
  expect(steps.map(({ elementId }) => elementId)).toEqual(['first']);
  expect(sendBack(run, 'b', 'a')).toBe(false);
});

test('the step goes to its performer, whom the model need not name', async () => {
  const run = await play('start -> a -> b', { a: task(assign({ candidateGroups: 'clerks' })) });
  sendBack(run.do('a'), 'b', 'a');
  expect(run.at('a')).toMatchObject({
    firstHolder: ['ann'],
    eligibility: { candidateUsers: ['ann'], candidateGroups: ['clerks'] },
    sentBack: { by: 'bob', note: 'Wrong total' },
  });
});
