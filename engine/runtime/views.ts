import type { Expression } from '../expressions/expression';
import type { FormSchema, OutputRules } from '../forms/form';
import { validateOutputs } from '../forms/validate-outputs';
import type { JsonObject } from '../json';
import type { FlowNode } from '../model/definition';
import type { FieldError, Result } from '../result';
import { findWait } from './activations';
import { choiceRules } from './elements/exclusive-gateway';
import { unlessFault } from './fault';
import { nodeById, type Run } from './run';
import { shownData, variablesInScope } from './shown-data';
import type { Activation, Checkpoint } from './state';
import { valueAt } from './values';
import { readLocals, readVariables } from './variables';

// Each view is read through `attempt`, and is null if the wait is gone.

export interface TaskView {
  name: string | null;
  documentation: string | null;
  form: FormSchema | null;
  suggestedForm: FormSchema | null;
  data: JsonObject;
}

export interface Submission {
  form: FormSchema | null;
  shown: JsonObject;
  accepted: Result<JsonObject, FieldError[]>;
}

interface OpenTask {
  owner: Activation;
  node: FlowNode;
  rules: OutputRules;
  data: JsonObject;
}

function findTask(run: Run, key: string): OpenTask | null {
  const waiting = findWait(run, key);
  if (waiting?.wait.kind !== 'task') return null;
  const { owner } = waiting;
  const node = nodeById(run, owner.elementId);
  // Whoever picks a flow may be any manager, and so is shown no variables.
  return node.kind === 'userTask'
    ? { owner, node, rules: node.outputRules, data: shownData(run, owner, node) }
    : { owner, node, rules: choiceRules(run, node), data: {} };
}

export function viewTask(run: Run, key: string): TaskView | null {
  const task = findTask(run, key);
  if (!task) return null;
  const { owner, node, rules, data } = task;
  const userTask = node.kind === 'userTask' ? node : null;
  const filledIn = (template?: Expression | null): string | null => {
    const text =
      template &&
      unlessFault(
        () => valueAt(run, owner, template),
        () => null,
      );
    return typeof text === 'string' && text.trim() ? text : null;
  };
  return {
    name: filledIn(userTask?.nameTemplate) ?? node.name,
    documentation: filledIn(userTask?.documentationTemplate) ?? userTask?.documentation ?? null,
    form: rules.form?.schema ?? null,
    suggestedForm: userTask?.suggestedForm ?? null,
    data,
  };
}

/** Validates what a person submits for a task (rule D3). */
export function judgeSubmission(run: Run, key: string, outputs: JsonObject): Submission | null {
  const task = findTask(run, key);
  if (!task) return null;
  const { owner, rules, data } = task;
  const guarded = rules.protectedNames.filter((name) => Object.hasOwn(outputs, name));
  const stored = { ...readVariables(run, owner, guarded), ...data };
  return {
    form: rules.form?.schema ?? null,
    shown: data,
    accepted: validateOutputs(rules, stored, outputs, run.environment),
  };
}

/** The variables that a job's worker, or an admin at an incident, has to work with. */
export function viewVariablesAt(run: Run, key: string): JsonObject | null {
  const owner = findWait(run, key)?.owner;
  return owner ? { ...variablesInScope(run, owner), ...owner.results } : null;
}

export const viewProcessVariables = (run: Run): JsonObject =>
  readLocals(run, run.checkpoint.process);

/** The elements that hold a token. A loop is listed, but not what is inside its items. */
export function currentElements({ process }: Checkpoint): string[] {
  const inside = (scope: Activation): string[] =>
    scope.children.flatMap((child) => [child.elementId, ...inside(child)]);
  return [...new Set(inside(process))];
}
