import { expect, test } from 'vitest';
import { withData } from '../model/testing/associations';
import { compile, decision, dmn, extended } from '../model/testing/models';
import { draw, shape, tag } from './testing/draw';
import { each, end, script, start, sub, times, when } from './testing/shapes';
import { play, Simulation } from './testing/simulation';

const terminating = (setting: string) =>
  end(tag('terminateEventDefinition', { [`flowable:${setting}`]: true }));

test.each([
  [{ _FLOWABLE_SKIP_EXPRESSION_ENABLED: true, small: true }, 'next'],
  [{ _ACTIVITI_SKIP_EXPRESSION_ENABLED: true, small: true }, 'next'],
  [{ _FLOWABLE_SKIP_EXPRESSION_ENABLED: true, small: false }, 'check'],
  [{ _FLOWABLE_SKIP_EXPRESSION_ENABLED: true }, '!check'],
  [{ small: true }, 'check'],
  [{}, 'check'],
])('a skip expression counts once it is switched on: %j', async (variables, waiting) => {
  const check = shape('userTask', { 'flowable:skipExpression': '${small}' });
  expect((await play('start -> check -> next', { check }, variables)).waiting).toEqual([waiting]);
});

test('terminateAll ends the instance from inside an item', async () => {
  const inner = sub('start2 -> a -> stop', { stop: terminating('terminateAll') }, times('2'));
  const run = (await play('start -> inner -> next; start -> b', { inner })).do('a');
  expect([run.status, run.waiting, run.parts.size]).toEqual(['completed', [], 0]);
  expect(run.checkpoint.endEvents).toEqual(['stop']);
});

test('terminateMultiInstance ends all the items, and the process goes on', async () => {
  const stop = terminating('terminateMultiInstance');
  const inner = sub('start2 -> a -> stop; start2 -> c', { stop }, times('3'));
  const run = (await play('start -> inner -> next; start -> b', { inner })).do('a');
  expect([run.waiting, run.parts.size]).toEqual([['b', 'next'], 0]);
});

test.each([
  [{ heat: 90 }, 'cool'],
  [{ heat: 5 }, 'warm'],
  [{}, 'cool'],
])('the variables choose among conditional start events: %j', async (variables, waiting) => {
  const shapes = { hot: start(when('heat > 80')), cold: start(when('heat < 10')) };
  expect((await play('hot -> cool; cold -> warm', shapes, variables)).waiting).toEqual([waiting]);
});

test("Zeebe's items count from 1 in a file that also declares Camunda 7's namespace", async () => {
  const run = await play('start -> count -> next', {
    count: script('n', 'loopCounter', each('["a", "b"]', { collect: 'n' })),
    next: shape('userTask', { 'camunda:diagramRelationId': 'x' }),
  });
  expect(run.variables.results).toEqual([1, 2]);
});

test('an expression reads the business key', async () => {
  const text = '${execution.processBusinessKey} ${execution.getBusinessKey()}';
  const mapping = `<camunda:inputOutput><camunda:outputParameter name="key">${text}</camunda:outputParameter></camunda:inputOutput>`;
  const copy = shape('task', {}, extended(mapping));
  const run = await play('start -> copy', { copy }, {}, { businessKey: 'B-1' });
  expect(run.variables).toEqual({ key: 'B-1 B-1' });
});

test("jBPM's rule task reads several decisions of one model", async () => {
  const { definition, decisions } = await compile(
    withData(
      'businessRuleTask',
      { model: 'rules', net: '@price' },
      { 'fee name': 'a', 'tax name': 'b' },
    ),
    { files: { 'r.dmn': dmn(decision('fee', 'net + 1') + decision('tax', 'net * 2')) } },
  );
  const run = new Simulation(definition, { decisions }).start({ price: 10 });
  expect(run.variables).toEqual({ price: 10, a: 11, b: 20 });
});

test.each([
  [{ _FLOWABLE_SKIP_EXPRESSION_ENABLED: true, trusted: true, amount: 900 }, 'pay'],
  [{ _FLOWABLE_SKIP_EXPRESSION_ENABLED: true, trusted: false, amount: 5 }, 'check'],
  [{ trusted: true, amount: 900 }, 'check'],
  [{ amount: 5 }, 'pay'],
])("a flow's skip expression stands in for its condition: %j", async (variables, waiting) => {
  const xml = draw('start -> split -> [amount < 100] pay; split -> check', {
    split: shape('exclusiveGateway', { default: 'split-check' }),
  }).replace('id="split-pay"', () => 'id="split-pay" flowable:skipExpression="${trusted}"');
  const { processes } = await compile(xml);
  expect(new Simulation(processes[0].definition).start(variables).waiting).toEqual([waiting]);
});
