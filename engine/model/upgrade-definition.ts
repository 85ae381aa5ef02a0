import { ownValue } from '../base/json';
import {
  triggersOf,
  userTasksOf,
  type Definition,
  type FlowNode,
  type UserTask,
} from './definition';
import { isOpenToEverybody } from './slots';

/** The kinds whose tokens rest in a way that no other kind would understand. */
const PARTICULAR: FlowNode['kind'][] = [
  'userTask',
  'subProcess',
  'callActivity',
  'parallelGateway',
  'inclusiveGateway',
];

const loopOf = (node: FlowNode): string | undefined =>
  'loop' in node ? node.loop?.kind : undefined;

function keepsWaits(old: FlowNode, next: FlowNode | undefined): boolean {
  if (!next || next.parent !== old.parent || loopOf(next) !== loopOf(old)) return false;
  if (next.kind !== old.kind && PARTICULAR.includes(old.kind)) return false;
  // A wait names its trigger by position. One that was defective is an incident, to be retried.
  const triggers = triggersOf(next);
  return triggersOf(old).every(({ kind }, at) =>
    kind === 'defective' ? at < triggers.length : kind === triggers[at]?.kind,
  );
}

/** An element or flow at which an instance of `old` might be lost if it went on in `next`. */
export function findObstacle(old: Definition, next: Definition): string | null {
  const node = Object.values(old.nodes).find(
    (one) => !keepsWaits(one, ownValue(next.nodes, one.id)),
  );
  return node?.id ?? Object.keys(old.flows).find((id) => !Object.hasOwn(next.flows, id)) ?? null;
}

function taskIn({ nodes }: Definition, id: string): UserTask | null {
  const node = ownValue(nodes, id);
  return node?.kind === 'userTask' ? node : null;
}

/**
 * An open task that was bound to no deployed form has the one in its definition, so there it must
 * neither gain one nor lose one. Without its form, a task would show every variable.
 */
export function keepForms(old: Definition, next: Definition): void {
  next.startForm ??= old.startForm;
  for (const task of userTasksOf(next)) {
    const before = taskIn(old, task.id);
    const isLinked = Object.hasOwn(next.formLinks ?? {}, task.id);
    if (!before || (task.outputRules.form && (before.outputRules.form || !isLinked))) continue;
    if (!before.outputRules.form && !task.outputRules.form) continue;
    task.outputRules.form = before.outputRules.form;
    task.suggestedForm = before.suggestedForm;
    task.mappedOutputsOnly = before.mappedOutputsOnly;
  }
}

/** The tasks that were open to everybody, and no longer are (rule V7). */
export const newlyClosedTasks = (old: Definition, next: Definition): UserTask[] =>
  userTasksOf(next).filter((task) => {
    const before = taskIn(old, task.id);
    return before && isOpenToEverybody(before) && !isOpenToEverybody(task);
  });
