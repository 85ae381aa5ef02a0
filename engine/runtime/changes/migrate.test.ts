import { describe, expect, test } from 'vitest';
import { extended } from '../../model/testing/models';
import { shape, tag, type Shapes } from '../testing/draw';
import * as bpmn from '../testing/shapes';
import { play, prepare, Simulation } from '../testing/simulation';
import { judgeSubmission, viewTask } from '../views';
import { keptDespite, proposeMapping, reconfiguredIn } from './compare-versions';

const version = async (paths: string, shapes: Shapes = {}) =>
  (await prepare(paths, shapes)).definition;
const named = (name: string, ...inner: string[]) => shape('userTask', { name }, ...inner);
const FORK = { split: bpmn.parallel, join: bpmn.parallel };

describe('M1 preconditions', () => {
  test('every element that cannot go is listed, and nothing changes', async () => {
    const paths = 'start -> split; split -> a; split -> b; split -> c; split -> d; split -> e';
    const timer = bpmn.catching(bpmn.after('P1D'));
    const run = await play(paths, { split: bpmn.parallel, e: timer });
    const before = structuredClone(run.checkpoint);
    const next = await version('start -> b -> c -> sub -> e', {
      b: bpmn.job(),
      c: bpmn.task(bpmn.each('[1]')),
      sub: bpmn.sub('start2 -> d'),
      e: bpmn.catching(bpmn.message('m')),
    });
    expect(run.migrate(next)).toEqual([
      'no_target a',
      'other_kind b',
      'other_repetition c',
      'other_scope d',
      'other_kind e',
    ]);
    expect(run.checkpoint).toEqual(before);
  });

  test('a slip in the mapping is refused, though no token is there', async () => {
    const run = await play('start -> a -> b');
    expect(run.migrate(run.definition, { b: 'typo', constructor: 'a' })).toEqual([
      'no_target b',
      'unknown_element constructor',
    ]);
  });

  test('an element that could not run may become anything, and is retried there', async () => {
    const { definition } = await prepare('start -> a -> end', { a: bpmn.pass() });
    definition.nodes.a.defect = 'Not supported.';
    const run = new Simulation(definition).start();
    expect(run.waiting).toEqual(['!a']);
    expect(run.migrate(await version('start -> a', { a: bpmn.task(bpmn.each('[1, 2]')) }))).toEqual(
      [],
    );
    expect(run.retry('a').waiting).toEqual(['a', 'a']);
  });
});

describe('M2 what is kept', () => {
  test('timers: unchanged ones stay, changed and new ones are set, removed ones go', async () => {
    const on = (host: string, timers: Record<string, string>) =>
      Object.fromEntries(
        Object.entries(timers).map(([id, after]) => [
          id,
          bpmn.boundary(host, bpmn.after(after), false),
        ]),
      );
    const run = await play(
      'start -> a',
      on('a', { same: 'P1D', longer: 'P2D', gone: 'P3D', spent: 'P4D' }),
    );
    run.do('spent');
    const [task, kept] = [run.at('a').key, run.at('same').key];
    run.now = '2030-02-01T00:00:00.000Z';
    const next = await version('start -> b', {
      ...on('b', { renamed: 'P1D', longer: 'P9D', added: 'P5D', spent: 'P4D' }),
      listening: bpmn.eventSub('heard -> c', { heard: bpmn.start(bpmn.signal('s')) }),
    });
    expect(run.migrate(next, { a: 'b', same: 'renamed' })).toEqual([]);
    expect(
      run.open('timer').map(({ elementId, dueAt }) => `${elementId} ${dueAt.slice(5, 10)}`),
    ).toEqual(['renamed 01-02', 'longer 02-10', 'added 02-06']);
    expect([run.at('b').key, run.at('renamed').key]).toEqual([task, kept]);
    expect(run.do('heard').waiting).toEqual(['c']);
  });

  test('a trigger that has changed its position keeps its wait', async () => {
    const [timer, holds] = [bpmn.after('P1D'), bpmn.when('go')];
    const run = await play('start -> a -> b', { a: bpmn.catching(timer, holds) });
    expect(
      run.migrate(await version('start -> a -> b', { a: bpmn.catching(holds, timer) })),
    ).toEqual([]);
    expect(run.log.at(-1)).toMatchObject({ opened: { timer: [] }, closed: { timer: [] } });
    expect(run.set({ go: true }).waiting).toEqual(['b']);
  });

  test('a new condition that holds fires at once, and a step that has not begun arms nothing', async () => {
    const failing = bpmn.task(bpmn.io({ x: 'assert(n, n > 1)' }));
    const paths = 'start -> split; split -> a; split -> b';
    const run = await play(paths, { split: bpmn.parallel, b: failing }, { n: 1 });
    const next = await version(`${paths}; now -> c`, {
      split: bpmn.parallel,
      b: failing,
      now: bpmn.boundary('a', bpmn.when('n = 1')),
      late: bpmn.boundary('b', bpmn.after('P1D')),
    });
    run.migrate(next);
    expect(run.waiting).toEqual(['!b', 'c']);
    expect(run.retry('b', { n: 2 }).waiting).toEqual(['b', 'c', 'late']);
  });

  test('an event-based gateway waits for the events of the new version', async () => {
    const events = {
      race: bpmn.eventBased,
      timer: bpmn.catching(bpmn.after('P1D')),
      paid: bpmn.catching(bpmn.message('paid')),
    };
    const run = await play('start -> race -> timer', events);
    run.migrate(await version('start -> race -> timer; race -> paid -> b', events));
    expect(run.waiting).toEqual(['paid', 'timer']);
    expect(run.do('paid').waiting).toEqual(['b']);
  });

  test('who completed what follows the mapping, by id and by name', async () => {
    const run = (await play('start -> a -> b', { a: named('Assess') })).do('a', {}, 'ann');
    const excluded = '=[RUNTIME.COMPLETED_BY.first, RUNTIME.ALL_COMPLETED_BY.Review[1]]';
    const next = await version('start -> first -> b -> a', {
      first: named('Review'),
      a: bpmn.task(bpmn.properties({ excludedUsers: excluded })),
    });
    run.migrate(next, { a: 'first' });
    expect(run.checkpoint.completedBy).toEqual({ first: 'ann', Review: 'ann' });
    expect(run.do('b', {}, 'bob').at('a').eligibility.excludedUsers).toEqual(['ann']);
  });

  const asking = (field: string) =>
    shape(
      'userTask',
      {},
      extended(
        tag('camunda:formData', {}, tag('camunda:formField', { id: field, type: 'string' })),
      ),
    );
  const fieldsAt = (run, id: string) =>
    (run.view((state) => viewTask(state, run.at(id).key)).form?.components ?? []).map(
      ({ key }) => key,
    );

  test('an open task keeps its form through several versions, until it is created afresh', async () => {
    const run = await play('start -> a', { a: asking('old') });
    run.migrate(await version('start -> b', { b: asking('newer') }), { a: 'b' });
    run.migrate(await version('start -> b', { b: asking('newest') }));
    const { key } = run.at('b');
    expect(fieldsAt(run, 'b')).toEqual(['old']);
    expect(run.view((state) => judgeSubmission(state, key, { old: 'x' }))?.accepted.ok).toBe(true);
    run.migrate(run.definition, {}, ['b']);
    expect(fieldsAt(run, 'b')).toEqual(['newest']);
    expect(run.at('b').key).not.toBe(key);
  });

  test('afresh replaces the open items alone, and leaves the deadline', async () => {
    const model = (group: string) => ({
      a: bpmn.task(bpmn.assign({ candidateGroups: group }), bpmn.each('[1, 2, 3]')),
      late: bpmn.boundary('a', bpmn.after('P1D')),
    });
    const run = (await play('start -> a', model('wrong'))).do('a');
    const { key } = run.at('late');
    run.migrate(await version('start -> a', model('right')), {}, ['a']);
    expect(run.open('task').map(({ eligibility }) => eligibility.candidateGroups)).toEqual([
      ['right'],
      ['right'],
    ]);
    expect(run.at('late').key).toBe(key);
    expect(run.do('a').do('a').status).toBe('completed');
  });

  test('each item of a nested loop is mapped, and gets the new boundary events', async () => {
    const model = (inner: string, more = {}) => ({
      outer: bpmn.sub(
        `start2 -> ${inner}`,
        { [inner]: bpmn.task(bpmn.each('[1, 2]')), ...more },
        bpmn.each('[1, 2]'),
      ),
    });
    const run = await play('start -> outer', model('a'));
    expect(run.migrate(await version('start -> outer', model('b')))).toEqual(['no_target a']);
    run.migrate(
      await version(
        'start -> outer -> c',
        model('b', { late: bpmn.boundary('b', bpmn.after('P1D')) }),
      ),
      { a: 'b' },
    );
    expect(run.waiting).toEqual(['b', 'b', 'b', 'b', 'late', 'late']);
    expect(run.do('b').do('b').do('b').do('b').waiting).toEqual(['c']);
  });

  test('a called instance is told what is now caught, and tells those that it has called', async () => {
    const run = await play('start -> a', { a: bpmn.call('other') });
    run.migrate(
      await version('start -> a', {
        a: bpmn.call('other'),
        oops: bpmn.boundary('a', bpmn.error('E')),
      }),
    );
    const own = { kind: 'error', code: 'E', interrupting: true } as const;
    expect(run.log.at(-1)?.catches).toEqual([{ key: run.at('a').key, callers: [own] }]);
    run.send({ type: 'setCallers', callers: [{ ...own, code: 'F' }] });
    expect(run.log.at(-1)?.catches?.[0].callers.map(({ code }) => code)).toEqual(['E', 'F']);
  });

  test("a listener's job goes on at its place among the listeners of its event", async () => {
    const listening = (...listeners: string[][]) =>
      bpmn.task(
        tag(
          'zeebe:executionListeners',
          {},
          listeners
            .map(([eventType, type]) => tag('zeebe:executionListener', { eventType, type }))
            .join(''),
        ),
      );
    const run = (await play('start -> a', { a: listening(['end', 'log']) })).do('a');
    expect(run.migrate(await version('start -> a'))).toEqual(['no_listener a']);
    run.migrate(
      await version('start -> a', {
        a: listening(['start', 'greet'], ['end', 'log'], ['end', 'bill']),
      }),
    );
    expect(
      run
        .do('a')
        .open('job')
        .map(({ jobType }) => jobType),
    ).toEqual(['bill']);
    expect(run.do('a').status).toBe('completed');
  });

  test('a finished step is undone under its new id, and passed over if it is gone', async () => {
    const undo = bpmn.throwing(bpmn.compensation());
    const run = await play('start -> a -> b -> c', {
      undoA: bpmn.undoes('a'),
      undoB: bpmn.undoes('b'),
    });
    run.do('a').do('b');
    run.migrate(await version('start -> x -> c -> undo', { undo, undoX: bpmn.undoes('x') }), {
      a: 'x',
    });
    expect(run.do('c').waiting).toEqual(['undoX']);
    expect(run.do('undoX').status).toBe('completed');
  });
});

describe('M2 half-filled joins', () => {
  const halfFilled = async () =>
    (await play('start -> split -> a -> join -> z; split -> b -> join', FORK)).do('a');

  test.each([
    ['a step before the join', 'split -> a -> more -> join -> z; split -> b -> join', {}],
    ['a step after both', 'split -> a -> more -> join -> z; split -> b -> too -> join', {}],
    ['the finished step replaced', 'split -> x -> join -> z; split -> b -> join', {}],
    ['the flow mapped', 'split -> x -> join -> z; split -> b -> join', { 'a-join': 'x-join' }],
  ])('%s', async (_, paths, mapping) => {
    const run = await halfFilled();
    expect(run.migrate(await version(`start -> ${paths}`, FORK), mapping)).toEqual([]);
    run.do('b');
    expect((run.waiting[0] === 'too' ? run.do('too') : run).waiting).toEqual(['z']);
  });

  test.each([
    ['split -> a -> join; split -> b -> join; split -> c -> join', 'join_unfilled join'],
    ['split -> x -> join; split -> b -> join; split -> y -> join', 'no_flow join'],
    ['split -> a -> b -> join', 'no_flow join'],
  ])('%s is refused', async (paths, obstacle) => {
    expect((await halfFilled()).migrate(await version(`start -> ${paths}`, FORK))).toEqual([
      obstacle,
    ]);
  });

  test('a join that was stuck fires once the model waits for less', async () => {
    const run = (
      await play('start -> a -> join -> z; start -> b; never -> join', { join: bpmn.parallel })
    )
      .do('a')
      .do('b');
    expect(run.waiting).toEqual(['!join']);
    run.migrate(await version('start -> a -> join -> z', { join: bpmn.parallel }));
    expect(run.waiting).toEqual(['z']);
  });
});

test('a mapping is proposed by name and by neighbours, and not where it would be a guess', async () => {
  const from = await version('start -> a -> b -> c -> split; split -> p; split -> q', {
    c: named('Pay'),
    split: bpmn.parallel,
  });
  const to = await version('start -> x -> y -> work -> z -> split; split -> r; split -> s', {
    z: named('Pay'),
    work: bpmn.job(),
    split: bpmn.parallel,
  });
  expect(proposeMapping(from, to)).toEqual({ a: 'x', b: 'y', c: 'z' });
});

test('what a waiting step would keep is named', async () => {
  const model = (word: string) =>
    version('start -> a -> b -> c', {
      a: bpmn.task(bpmn.assign({ assignee: word })),
      b: bpmn.job(bpmn.jobType(word)),
    });
  const versions = { from: await model('one'), to: await model('two'), mapping: {} };
  const kept = ['a', 'b', 'c'].map((id) =>
    keptDespite(versions, versions.from.nodes[id], versions.to.nodes[id]),
  );
  expect(kept).toEqual([['assignment'], ['jobType'], []]);
  expect(reconfiguredIn(versions.from, versions.to)).toEqual(['a', 'b']);
});
