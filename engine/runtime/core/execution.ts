import { EXECUTION, type ExecutionProperty } from '../../expressions/core/expression';
import { ownValue, type Json, type JsonObject } from '../../base/json';
import { lookUp } from './look-up';
import { nodeOf, type Run } from './run';
import type { Activation, Answers } from './state';

const identity = (run: Run): Answers['instance'] => lookUp(run, { about: 'instance' });

const PROPERTIES: Record<ExecutionProperty, (run: Run, at: Activation) => Json> = {
  businessKey: (run) => run.checkpoint.businessKey,
  id: (run, { key }) => (key ? `${identity(run).id}:${key}` : identity(run).id),
  processInstanceId: (run) => identity(run).id,
  rootProcessInstanceId: (run) => identity(run).rootId,
  processDefinitionId: (run) =>
    `${run.definition.processId}:${identity(run).version}:${identity(run).definitionId}`,
  processDefinitionKey: (run) => run.definition.processId,
  currentActivityId: (run, at) => nodeOf(run, at)?.id ?? null,
  currentActivityName: (run, at) => nodeOf(run, at)?.name ?? null,
  tenantId: () => null,
};

/** Those of the names that are properties of `execution`. */
export function executionValues(run: Run, at: Activation, names: readonly string[]): JsonObject {
  const values: JsonObject = {};
  for (const name of names) {
    const read = name.startsWith(EXECUTION) && ownValue(PROPERTIES, name.slice(EXECUTION.length));
    if (read) values[name] = read(run, at);
  }
  return values;
}
