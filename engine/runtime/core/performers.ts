import { union } from 'es-toolkit';
import { ownValue, setOwn, type JsonObject } from '../../base/json';
import type { Definition, FlowNode } from '../../model/definition';
import type { Run } from './run';

const isTask = (node: FlowNode | undefined): boolean =>
  node?.kind === 'userTask' || (node?.kind === 'exclusiveGateway' && node.pickedByPerson);

/** A task goes by its id, and by its name unless that is another task's id (rule D4). */
function aliasesOf(definition: Definition, { id, name }: FlowNode): string[] {
  return name && !isTask(ownValue(definition.nodes, name)) ? [id, name] : [id];
}

export function recordPerformer(run: Run, task: FlowNode, performer: string): void {
  const { checkpoint } = run;
  checkpoint.lastPerformer = performer;
  const earlier = ownValue(checkpoint.performers, task.id) ?? [];
  setOwn(checkpoint.performers, task.id, union(earlier, [performer]));
  for (const alias of aliasesOf(run.definition, task)) {
    setOwn(checkpoint.completedBy, alias, performer);
  }
}

export function runtimeVariable({ definition, checkpoint }: Run): JsonObject {
  const everybody: Record<string, string[]> = {};
  for (const task of Object.values(definition.nodes).filter(isTask)) {
    const performers = ownValue(checkpoint.performers, task.id) ?? [];
    for (const alias of aliasesOf(definition, task)) {
      setOwn(everybody, alias, union(ownValue(everybody, alias) ?? [], performers));
    }
  }
  return {
    COMPLETED_BY: { ...checkpoint.completedBy },
    ALL_COMPLETED_BY: everybody,
    STARTED_AT: checkpoint.startedAt,
    STARTED_BY: checkpoint.startedBy,
  };
}
