import { union } from 'es-toolkit';
import { ownValue, setOwn, type JsonObject } from '../../base/json';
import type { Definition, FlowNode } from '../../model/definition';
import type { Run } from './run';
import type { Checkpoint } from './state';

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

/** Who completed a task follows it into another version. A task that is not there keeps its entries. */
export function renamePerformers(
  checkpoint: Checkpoint,
  from: Definition,
  to: Definition,
  renamed: (id: string) => string,
): void {
  const { completedBy, performers } = checkpoint;
  const aliasesIn = (definition: Definition, id: string): string[] => {
    const task = ownValue(definition.nodes, id);
    return task ? aliasesOf(definition, task) : [id];
  };
  checkpoint.completedBy = {};
  checkpoint.performers = {};
  for (const [id, people] of Object.entries(performers)) {
    const next = renamed(id);
    setOwn(checkpoint.performers, next, union(ownValue(checkpoint.performers, next) ?? [], people));
    const known = aliasesIn(from, id);
    for (const alias of Object.hasOwn(to.nodes, next) ? aliasesIn(to, next) : known) {
      const last = ownValue(completedBy, known.includes(alias) ? alias : id);
      if (last) setOwn(checkpoint.completedBy, alias, last);
    }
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
