import { ownValue, type Json, type JsonObject } from '../../base/json';
import { EXECUTION, type ExecutionProperty } from '../../expressions/core/expression';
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

/** The same, as the instance that a call started sees them at its end. */
export function calledExecutionValues(run: Run, key: string, names: string[]): JsonObject {
  if (!names.some((name) => name.startsWith(EXECUTION))) return {};
  const called = lookUp(run, { about: 'called', key });
  const asCalled: Run = {
    ...run,
    definition: { ...run.definition, processId: called.processId },
    checkpoint: { ...run.checkpoint, businessKey: called.businessKey },
    loaded: { ...run.loaded, answers: new Map([[JSON.stringify({ about: 'instance' }), called]]) },
  };
  return executionValues(asCalled, run.checkpoint.process, names);
}
