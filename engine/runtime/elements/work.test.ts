import { describe, expect, test } from 'vitest';
import * as rules from '../../decisions/testing/dmn';
import { viewJob, viewVariablesAt } from '../views';
import { shape, tag } from '../testing/draw';
import { call, end, io, job, jobType, message } from '../testing/shapes';
import { play, prepare } from '../testing/simulation';

describe('a job', () => {
  test('has the type, retries and headers of the model, and the variables in its scope', async () => {
    const headers = tag('zeebe:taskHeaders', {}, tag('zeebe:header', { key: 'to', value: 'bank' }));
    const run = await play(
      'start -> work -> end',
      { work: job(jobType('=kind', '5'), headers, io({ n: '1' })) },
      { kind: 'pay' },
    );
    const { key, jobType: type, retries } = run.at('work');
    expect([type, retries]).toEqual(['pay', 5]);
    expect(run.view((state) => viewJob(state, key))).toEqual({
      headers: { to: 'bank' },
      variables: { kind: 'pay', n: 1 },
    });
    expect(run.do('work', { paid: true }).variables).toEqual({ kind: 'pay', paid: true });
    expect(run.view((state) => viewJob(state, key))).toBeNull();
  });

  test('is what a message with an implementation becomes', async () => {
    const run = await play('start -> end', { end: end(message('bye'), jobType('mail')) });
    expect(run.at('end', 'job')).toMatchObject({ jobType: 'mail', retries: 3 });
    expect([run.do('end').status, run.sent]).toEqual(['completed', []]);
  });

  test('that failed is retried with its inputs mapped again, bar those corrected', async () => {
    const run = await play('start -> work', { work: job(io({ a: 'x', b: 'x' })) }, { x: 1 });
    run.send({ type: 'fail', key: run.at('work').key, message: 'No.', detail: null });
    const { key } = run.retry('work', { x: 2, b: 9 }).at('work', 'job');
    expect(run.view((state) => viewVariablesAt(state, key))).toEqual({ x: 2, a: 2, b: 9 });
  });
});

test('a script that fails is an incident that keeps its cause from managers (D1)', async () => {
  const broken = shape(
    'scriptTask',
    { scriptFormat: 'juel', 'camunda:resultVariable': 'n' },
    tag('script', {}, '${x * 2}'),
  );
  const run = await play('start -> s -> end', { s: broken }, { x: 'my secret' });
  expect(run.at('s').message).toBe('The expression "${x * 2}" failed.');
  expect(run.at('s').detail).not.toMatch(/^(The expression|It failed|$)/);
  expect(run.retry('s', { x: 2 }).variables).toEqual({ x: 2, n: 4 });
});

describe('a rule task', () => {
  const table = rules.table('hitPolicy="RULE ORDER"', rules.input('n') + rules.output('size'), [
    '> 0 => "some"',
    '> 9 => "many"',
  ]);
  const files = { 'd.dmn': rules.dmn(rules.decision('d', table)) };
  const asking = (shapeOfResult: string) => ({
    r: shape('businessRuleTask', {
      'camunda:decisionRef': 'd',
      'camunda:resultVariable': 'out',
      'camunda:mapDecisionResult': shapeOfResult,
    }),
  });
  const zeebe = (resultVariable?: string) => ({
    r: shape(
      'businessRuleTask',
      {},
      tag('zeebe:calledDecision', { decisionId: 'd', resultVariable }),
    ),
  });

  test.each([
    [zeebe('out'), 10, { out: ['some', 'many'] }],
    [zeebe(), 1, { size: 'some' }],
    [zeebe(), 10, { size: ['some', 'many'] }],
    [asking('singleEntry'), 1, { out: 'some' }],
    [asking('singleEntry'), 0, { out: null }],
    [asking('singleResult'), 1, { out: { size: 'some' } }],
    [asking('collectEntries'), 10, { out: ['some', 'many'] }],
    [asking('resultList'), 1, { out: [{ size: 'some' }] }],
  ])('shapes its result: %#', async (shapes, n, result) => {
    expect((await play('start -> r', shapes, { n }, { files })).variables).toEqual({
      n,
      ...result,
    });
  });

  test('that wants one result and gets two is an incident', async () => {
    expect((await play('start -> r', asking('singleEntry'), { n: 10 }, { files })).waiting).toEqual(
      ['!r'],
    );
  });

  test('asks for a decision of another deployment, and is a job without one', async () => {
    const { decisions } = (await prepare('start -> r', zeebe('out'), { files })).options;
    expect((await play('start -> r', zeebe('out'), { n: 1 }, { decisions })).variables.out).toEqual(
      ['some'],
    );
    expect((await play('start -> r', zeebe('out'), { n: 1 })).open('job')).toHaveLength(1);
  });
});

describe('a call activity', () => {
  test('passes variables and the business key down, and results up', async () => {
    const run = await play(
      'start -> c -> next',
      { c: call('other', io({ m: 'n + 1' })) },
      { n: 1 },
      { businessKey: 'B-1' },
    );
    expect(run.at('c')).toMatchObject({
      processId: 'other',
      businessKey: 'B-1',
      variables: { n: 1, m: 2 },
    });
    expect([run.do('c', { m: 3, done: true }).waiting, run.variables]).toEqual([
      ['next'],
      { n: 1, m: 3, done: true },
    ]);
  });

  test('passes only what the model maps, and a failed mapping can be corrected', async () => {
    const mappings = [
      tag('camunda:in', { source: 'n', target: 'given' }),
      tag('camunda:in', { businessKey: '${n}' }),
      tag('camunda:out', { sourceExpression: '${sum * 2}', target: 'twice' }),
    ];
    const c = shape(
      'callActivity',
      { calledElement: 'other' },
      tag('extensionElements', {}, mappings.join('')),
    );
    const run = await play('start -> c', { c }, { n: 1, secret: 2 });
    expect([run.at('c').variables, run.at('c').businessKey]).toEqual([{ given: 1 }, '1']);
    expect(run.do('c', { other: 1 }).waiting).toEqual(['!c']);
    expect(run.retry('c', { sum: 4 }).variables).toEqual({ n: 1, secret: 2, twice: 8 });
  });

  test('a called process returns its variables', async () => {
    const run = await play('start -> end', {}, { n: 1 }, { callers: [] });
    expect(run.sent).toEqual([{ kind: 'return', variables: { n: 1 } }]);
  });

  test('with no target is an incident', async () => {
    expect((await play('start -> c', { c: shape('callActivity') })).waiting).toEqual(['!c']);
  });
});
