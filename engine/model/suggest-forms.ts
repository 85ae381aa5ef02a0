import { uniq } from 'es-toolkit';
import { isActingName } from '../base/acting-person';
import { ownValue } from '../base/json';
import type { Expression } from '../expressions/core/expression';
import { testedVariables } from '../expressions/tested-variables';
import type { DeclaredOutput } from '../forms/form';
import { suggestForm } from '../forms/suggest-form';
import { userTasksOf, type Definition, type FlowNode, type UserTask } from './definition';
import { namesReadBy, rootOf, RUNTIME } from './variables';

const SET_BY_BATON = [
  RUNTIME,
  'loopCounter',
  'nrOfInstances',
  'nrOfActiveInstances',
  'nrOfCompletedInstances',
];
const COUNTER = /^numberOf(Active|Completed|Terminated)?Instances$/;

/** Nodes that change no data, so that what is tested after them is still the task's doing. */
const TRANSPARENT: FlowNode['kind'][] = [
  'exclusiveGateway',
  'inclusiveGateway',
  'parallelGateway',
  'passThrough',
];

function loopConditions(node: FlowNode): Expression[] {
  const loop = 'loop' in node ? node.loop : null;
  const condition = loop?.kind === 'standard' ? loop.condition : loop?.completionCondition;
  return condition ? [condition] : [];
}

/** Where the token goes on from, if it passes this node without anybody's help. */
function passage(definition: Definition, node: FlowNode): FlowNode | undefined {
  if (TRANSPARENT.includes(node.kind)) return node;
  if (node.kind !== 'throwEvent' && node.kind !== 'endEvent') return undefined;
  if (node.thrown.kind === 'link') return ownValue(definition.nodes, node.thrown.target);
  if (node.thrown.kind !== 'none') return undefined;
  return node.kind === 'throwEvent' ? node : ownValue(definition.nodes, node.parent ?? '');
}

export function followingConditions(definition: Definition, task: UserTask): Expression[] {
  const conditions: Expression[] = [];
  const passed = new Set<FlowNode>([task]);
  for (const node of passed) {
    conditions.push(...loopConditions(node));
    for (const flow of node.outgoing.flatMap((id) => ownValue(definition.flows, id) ?? [])) {
      if (flow.condition) conditions.push(flow.condition);
      const target = ownValue(definition.nodes, flow.target);
      const next = target && passage(definition, target);
      if (next) passed.add(next);
    }
  }
  return conditions;
}

/** The variables that the model takes from a task which declares none. */
function expectedOutputs(task: UserTask, conditions: Expression[]): DeclaredOutput[] {
  const loop = task.loop?.kind === 'multiInstance' ? task.loop : null;
  const mapped = task.outputs.flatMap(({ source }) => namesReadBy(source));
  const computed = task.outputs.map(({ target }) => rootOf(target));
  const tested = task.mappedOutputsOnly
    ? []
    : conditions.flatMap(testedVariables).map(({ name }) => name);
  const collected = loop?.output ? namesReadBy(loop.output.element) : [];
  const given = [
    ...SET_BY_BATON,
    ...task.outputRules.protectedNames,
    ...computed.filter((name) => !mapped.includes(name)),
    loop?.elementVariable,
    loop?.indexVariable,
    loop?.output?.collection,
    task.performerOutput,
  ];
  return uniq([...tested, ...mapped, ...collected])
    .filter((name) => !given.includes(name) && !COUNTER.test(name) && !isActingName(name))
    .map((name) => ({ name, type: 'any' }));
}

export function suggestForms(definition: Definition): void {
  for (const task of userTasksOf(definition).filter(({ outputRules }) => !outputRules.form)) {
    const conditions = followingConditions(definition, task);
    const own = task.outputRules.declared;
    const declared = own.length > 0 ? own : expectedOutputs(task, conditions);
    task.suggestedForm = declared.length > 0 ? suggestForm({ declared, conditions }) : null;
  }
}
