import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { extended } from '../../model/testing/models';
import { shape, tag } from '../testing/draw';
import { after, boundary, each, end, io, sub, task, terminate, times } from '../testing/shapes';
import { play, prepare, type Simulation } from '../testing/simulation';
import { viewJob } from '../views';

/** Adds up the counters of the items that are withdrawn. */
const counted = (count: number, until = '') =>
  shape(
    'userTask',
    {},
    extended(
      tag('camunda:taskListener', {
        event: 'delete',
        expression: "${execution.setVariable('sum', sum + loopCounter + 1)}",
      }),
    ),
    `<multiInstanceLoopCharacteristics><loopCardinality>${count}</loopCardinality>${until}</multiInstanceLoopCharacteristics>`,
  );
const next = shape('userTask', { 'camunda:assignee': '${sum}' });
const canceling = tag(
  'zeebe:taskListeners',
  {},
  tag('zeebe:taskListener', { eventType: 'canceling', type: 'tidy' }),
);

/** Does something and all that it leaves paused. Gives the most state that one step read and wrote. */
function heaviestStep(run: Simulation, act: () => unknown) {
  Object.assign(run.options, { movesPerStep: 150, staysPaused: true });
  act();
  let most = run.traffic;
  while (run.checkpoint.paused) {
    run.send({ type: 'proceed', pause: Number(Object.keys(run.checkpoint.paused)[0]) });
    most = Math.max(most, run.traffic);
  }
  return most;
}

const WAYS = {
  'a boundary event': (count) => [
    'start -> s; cut -> next',
    { s: sub('start1 -> t', { t: counted(count) }), cut: boundary('s', after('P1D')) },
    'cut',
  ],
  'its completion condition': (count) => [
    'start -> t -> next',
    { t: counted(count, '<completionCondition>${true}</completionCondition>') },
    't',
  ],
  'a terminate end event': (count) => [
    'start -> s -> next',
    { s: sub('start1 -> t; start1 -> cut -> stop', { t: counted(count), stop: end(terminate) }) },
    'cut',
  ],
};

test.each(Object.keys(WAYS))(
  'a loop that %s cuts short runs each listener once and before what follows, in steps that do not grow',
  async (way) => {
    const heaviest = async (count) => {
      const [paths, shapes, trigger] = WAYS[way](count);
      const run = await play(paths, { ...shapes, next }, { sum: 0 });
      const most = heaviestStep(run, () => {
        run.do(trigger);
        expect(run.open('task', 't')).toEqual([]);
      });
      // The first item of `t` is completed, not withdrawn.
      const sum = (count * (count + 1)) / 2 - Number(trigger === 't');
      expect([run.waiting, run.variables.sum, run.parts.size]).toEqual([['next'], sum, 0]);
      expect(JSON.stringify(run.at('next'))).toContain(`${sum}`);
      return most;
    };
    expect(await heaviest(1600)).toBeLessThan(1.2 * (await heaviest(800)));
  },
);

const nested = {
  all: sub('start1 -> s; cut -> after', {
    s: sub(
      'start2 -> t',
      { t: task(canceling, each('list')) },
      times('2'),
      io({ own: 'text + "!"' }),
    ),
    cut: boundary('s', after('P1D')),
  }),
  outer: boundary('all', after('P2D')),
};
const paths = 'start -> all; outer -> next';
const variables = { list: range(55), text: 'x'.repeat(5000) };

test.each([
  ['alone', () => {}, 'after'],
  ['when they are cut short in turn', (run) => run.do('outer'), 'next'],
  [
    'over a migration',
    async (run) => {
      const renamed = { ...nested, all: (id) => nested.all(id).replaceAll('"t"', '"u"') };
      expect(run.migrate((await prepare(paths, renamed)).definition, { t: 'u' })).toEqual([]);
    },
    'after',
  ],
])(
  'listeners that are jobs come a page at a time, with their variables: %s',
  async (_, meanwhile, last) => {
    const run = await play(paths, nested, variables);
    const { key } = run.at('t');
    run.do('cut');
    expect(run.send({ type: 'completeTask', key, performer: 'ann', outputs: {} })).toBe(false);
    await meanwhile(run);
    const seen: number[] = [];
    for (let jobs; (jobs = run.open('job')).length > 0;) {
      expect([jobs.length <= 100, run.open('task')]).toEqual([true, []]);
      const { item, own } = run.view((at) => viewJob(at, jobs[0].key))!.variables as any;
      expect(own).toHaveLength(5001);
      seen.push(item);
      run.do(jobs[0]);
    }
    expect(seen).toEqual([...range(55), ...range(55)]);
    expect([run.open('task').map(({ elementId }) => elementId), run.parts.size]).toEqual([
      [last],
      1,
    ]);
  },
);

test('a cancellation leaves nothing of a loop whose listeners still run', async () => {
  const run = (await play(paths, nested, variables)).do('cut');
  run.send({ type: 'cancel' });
  expect([run.waiting, run.parts.size]).toEqual([[], 1]);
});
