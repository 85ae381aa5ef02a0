import { describe, expect, test } from 'vitest';
import { decision, dmn, input, output, table } from '../decisions/testing/dmn';
import { compile, extended } from '../model/testing/models';
import { shape, tag } from './testing/draw';
import { boundary, catching, each, end, error, escalation, io, job, task } from './testing/shapes';
import { play, prepare, Simulation } from './testing/simulation';
import { viewJob, viewTask } from './views';

const calling = (inner: string, attributes = {}) =>
  shape('callActivity', { calledElement: 'child', ...attributes }, extended(inner));
const parameters = (inner: string) => `<camunda:inputOutput>${inner}</camunda:inputOutput>`;

describe('a call', () => {
  test.each([
    ['camunda', 'error', { approved: false, note: null }],
    ['camunda', 'escalation', { approved: false, note: null }],
    ['flowable', 'error', { approved: true, note: 'old' }],
  ] as const)(
    'in %s, whose process throws an %s, hands back %j',
    async (prefix, kind, expected) => {
      const shapes = {
        call: calling(
          `<${prefix}:out source="approved" target="approved"/><${prefix}:out sourceExpression="\${unset}" target="note"/>`,
        ),
        caught: boundary('call', { error, escalation }[kind]('NO'), false),
      };
      const run = await play('start -> call; caught -> rework', shapes, {
        approved: true,
        note: 'old',
      });
      const raised = {
        kind,
        code: 'NO',
        message: null,
        variables: {},
        ofCalled: { approved: false, secret: 1 },
      };
      run.send({ type: 'raise', key: run.at('call').key, raised });
      expect(run.waiting).toContain('rework');
      expect(run.variables).toEqual(expected);
    },
  );

  test('with local inputs passes only its own variables', async () => {
    const own = parameters('<camunda:inputParameter name="part">${whole}</camunda:inputParameter>');
    const call = calling(
      `${own}<camunda:in variables="all" local="true"/><camunda:in source="whole" target="outer" local="true"/>`,
    );
    const run = await play('start -> call', { call }, { whole: 1, salary: 2 });
    expect(run.at('call').variables).toEqual({ part: 1, outer: null });
  });

  test.each([
    ['<camunda:out variables="all" local="true"/>', {}],
    ['<camunda:out source="score" target="score" local="true"/>', {}],
    [
      '<flowable:out source="score" target="score"/>',
      { 'flowable:useLocalScopeForOutParameters': true },
    ],
  ])('with %s keeps what comes back for its output parameters', async (out, attributes) => {
    const kept = parameters(
      '<camunda:outputParameter name="doubled">${score * 2}</camunda:outputParameter>',
    );
    const run = await play(
      'start -> call -> next',
      { call: calling(out + kept, attributes) },
      { score: 1 },
    );
    expect(run.do('call', { score: 4, other: 5 }).variables).toEqual({ score: 1, doubled: 8 });
  });
});

test("an error end event carries its error's message", async () => {
  const thrown = tag('errorEventDefinition', { errorRef: 'refusal' });
  const { definition } = await compile(end(thrown)('stop'), {
    roots: '<error id="refusal" errorCode="NO" camunda:errorMessage="Over ${limit}"/>',
  });
  const callers = [{ kind: 'error' as const, code: null, interrupting: true }];
  expect(new Simulation(definition, { callers }).start({ limit: 5 }).sent).toMatchObject([
    { raised: { code: 'NO', message: 'Over 5', ofCalled: { limit: 5 } } },
  ]);
});

describe("Zeebe's output collection", () => {
  test('is read by the completion condition, with the item that has just ended', async () => {
    const vote = task(
      each('[1, 2, 3]', { collect: 'vote', until: 'list contains(results, "veto")' }),
    );
    const run = await play('start -> vote -> next', { vote }, { results: ['veto'] });
    expect(run.do('vote', { vote: 'yes' }).waiting).toEqual(['vote', 'vote']);
    expect(run.view((at) => viewTask(at, run.at('vote').key))?.data).not.toHaveProperty('results');
    expect(run.do('vote', { vote: 'veto' }).waiting).toEqual(['next']);
    expect(run.variables).toEqual({ results: ['yes', 'veto', null] });
  });

  test('is seen by the later items of a sequence, and outside only at the end', async () => {
    const work = job(
      each('[1, 2]', { collect: 'n', sequential: true }),
      io({ before: 'results[1]' }),
    );
    const run = (await play('start -> work -> next', { work })).do('work', { n: 7 });
    expect(run.view((at) => viewJob(at, run.at('work').key))?.variables).toMatchObject({
      before: 7,
      results: [7, null],
    });
    expect(run.variables).toEqual({});
  });

  test.each([true, false])(
    'costs nothing while it is not read (sequential: %s)',
    async (sequential) => {
      const work = job(each('for i in 1..300 return i', { collect: 'n', sequential }));
      const run = await play('start -> work -> next', { work }, { results: [] });
      const traffic = Array.from({ length: 90 }, () => {
        run.do('work', { n: 'x'.repeat(200) }).view((at) => viewJob(at, run.at('work').key));
        return run.traffic;
      });
      expect(traffic[89]).toBeLessThan(traffic[0] * 1.2);
    },
  );
});

test("jBPM's completion condition reads the outputs so far", async () => {
  const loop = `<multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality>
    <loopDataOutputRef>votes</loopDataOutputRef><outputDataItem id="vote" name="vote"/>
    <completionCondition language="http://www.mvel.org/2.0">votes.size() == 2</completionCondition></multiInstanceLoopCharacteristics>`;
  const run = (await play('start -> vote -> next', { vote: task(loop) })).do('vote', { vote: 1 });
  expect(run.waiting).toEqual(['vote', 'vote']);
  expect(run.do('vote', { vote: 1 }).waiting).toEqual(['next']);
});

test.each([
  [2, ['ask', 'ask']],
  [4, ['!ask']],
])(
  "beside Camunda 7's collection, a cardinality of %i is the number of items",
  async (n, waiting) => {
    const settings = { 'camunda:collection': 'panel', 'camunda:elementVariable': 'who' };
    const ask = task(
      tag('multiInstanceLoopCharacteristics', settings, tag('loopCardinality', {}, '${n}')),
    );
    expect((await play('start -> ask', { ask }, { n, panel: ['a', 'b', 'c'] })).waiting).toEqual(
      waiting,
    );
  },
);

describe("Flowable's decision task", () => {
  const field = (name, stringValue) => tag('flowable:field', { name, stringValue });
  function decide(policy: string, n: number, strict = 'false') {
    const fields =
      field('decisionTableReferenceKey', 'd') + field('decisionTaskThrowErrorOnNoHits', strict);
    const rules = table(`hitPolicy="${policy}"`, input('n') + output('size'), [
      '> 1 => "big"',
      '> 5 => "huge"',
    ]);
    const rule = shape('serviceTask', { 'flowable:type': 'dmn' }, extended(fields));
    return play(
      'start -> rule -> next',
      { rule },
      { n },
      { files: { 'd.dmn': dmn(decision('d', rules)) } },
    );
  }

  test.each([
    ['true', 0, '!rule'],
    ['${n == 0}', 0, '!rule'],
    ['${n != 0}', 0, 'next'],
    ['false', 0, 'next'],
    ['true', 2, 'next'],
  ])('with decisionTaskThrowErrorOnNoHits %s and %i, waits at %s', async (strict, n, waiting) => {
    expect((await decide('FIRST', n, strict)).waiting).toEqual([waiting]);
  });

  test.each([
    ['FIRST', 9, { size: 'big' }],
    ['RULE ORDER', 9, { d: [{ size: 'big' }, { size: 'huge' }] }],
    ['COLLECT', 2, { d: [{ size: 'big' }] }],
    ['COLLECT', 0, { d: [] }],
  ])('with %s and %i, sets %j', async (policy, n, expected) => {
    expect((await decide(policy, n)).variables).toEqual({ n, ...expected });
  });
});

test("Camunda 7's output parameters read decisionResult, which goes no further", async () => {
  const text =
    "${decisionResult.singleResult.size} ${decisionResult.getSingleEntry()} ${decisionResult.collectEntries('size')} ${decisionResult.getFirstResult().getEntry('size')}";
  const kept = parameters(`<camunda:outputParameter name="said">${text}</camunda:outputParameter>`);
  const settings = { 'camunda:decisionRef': 'd', 'camunda:resultVariable': 'rows' };
  const rule = shape('businessRuleTask', settings, extended(kept));
  const files = {
    'd.dmn': dmn(decision('d', table('', input('1') + output('size'), ['- => "big"']))),
  };
  expect((await play('start -> rule -> next', { rule }, {}, { files })).variables).toEqual({
    rows: [{ size: 'big' }],
    said: 'big big [big] big',
  });
});

describe('a timer', () => {
  const cycle = (text: string, attributes = {}) =>
    tag('timerEventDefinition', {}, tag('timeCycle', attributes, text));

  // The first of January 2030 is a Tuesday.
  test.each([
    [{ 'zeebe:modelerTemplate': 't' }, '2030-01-04T08:00:00.000Z'],
    [{ 'camunda:asyncBefore': true }, '2030-01-03T08:00:00.000Z'],
    [{ 'drools:version': 1 }, '2030-01-03T08:00:00.000Z'],
  ])(
    'in a file with %j counts weekdays as that engine does, in the time zone',
    async (mark, dueAt) => {
      const shapes = { start: shape('startEvent', mark), wait: catching(cycle('0 0 9 ? * 5')) };
      const run = await prepare('start -> wait', shapes, { timeZone: 'Europe/Berlin' });
      expect(run.start().at('wait').dueAt).toBe(dueAt);
    },
  );

  test("stops at Flowable's end date", async () => {
    const remind = boundary('work', cycle('R/P1D', { 'flowable:endDate': '${last}' }), false);
    const begin = (last) => play('start -> work; remind -> end', { remind }, { last });
    const run = await begin('2030-01-03T12:00');
    expect(run.do('remind').waiting).toEqual(['remind', 'work']);
    expect(run.do('remind').waiting).toEqual(['work']);
    expect((await begin('2030-01-01T12:00')).waiting).toEqual(['work']);
    expect((await begin('soon')).waiting).toEqual(['!remind', 'work']);
  });
});

test("execution's plain properties can be read", async () => {
  const text =
    '${execution.processInstanceId} ${execution.getRootProcessInstanceId()} ${execution.processDefinitionId} ${execution.currentActivityId} ${execution.processInstance.businessKey}';
  const note = shape(
    'task',
    {},
    extended(parameters(`<camunda:outputParameter name="where">${text}</camunda:outputParameter>`)),
  );
  const run = await play('start -> note -> next', { note }, {}, { businessKey: 'K' });
  expect(run.variables).toEqual({ where: '7 5 p:2:3 note K' });
});

test.each([
  ['java.lang.Integer', 'whole'],
  ['java.lang.Double', 'half'],
])('a Java condition divides a variable declared as %s', async (type, waiting) => {
  const test =
    '<conditionExpression language="http://www.java.com/java">return n / 2 == 2;</conditionExpression>';
  const { definition } = await compile(
    `<property id="n" itemSubjectRef="type"/><exclusiveGateway id="g" default="b"/><userTask id="whole"/><userTask id="half"/>
     <sequenceFlow id="a" sourceRef="g" targetRef="whole">${test}</sequenceFlow><sequenceFlow id="b" sourceRef="g" targetRef="half"/>`,
    { roots: `<itemDefinition id="type" structureRef="${type}"/>` },
  );
  expect(new Simulation(definition).start({ n: 5 }).waiting).toEqual([waiting]);
});

test("JUEL counts a date's hours in the time zone", async () => {
  const value = '${dateTime().withTimeAtStartOfDay().toDate()}';
  const note = shape(
    'task',
    {},
    extended(parameters(`<camunda:outputParameter name="at">${value}</camunda:outputParameter>`)),
  );
  const run = await play('start -> note -> next', { note }, {}, { timeZone: 'Europe/Berlin' });
  expect(run.variables.at).toMatch(/^2029-12-31T23:00:00/);
});
