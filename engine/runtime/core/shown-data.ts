import type { JsonObject } from '../../base/json';
import { variablesReadBy } from '../../expressions/core/expression';
import type { Form } from '../../forms/form';
import { formData } from '../../forms/form-data';
import type { UserTask } from '../../model/definition';
import { lineage, parentOf, repeatsOf } from './activations';
import { loopOf, type Run } from './run';
import type { Activation } from './state';
import { formOf } from './task-form';
import { sizeOf } from './text';
import { homeOf, namesInScope, partOfVariable, readLocals, readVariables } from './variables';

export const namesReadByForm = ({ reads, defaults }: Form): string[] => [
  ...reads,
  ...Object.values(defaults).flatMap(variablesReadBy),
];

/** What opening a task shows (rule D2). */
export function shownData(run: Run, at: Activation, task: UserTask): JsonObject {
  const form = formOf(run, at, task);
  if (!form && task.inputs.length === 0) return variablesInScope(run, at);
  const counters = at.role === 'item' ? parentOf(run, at).variables : {};
  const own = { ...counters, ...readLocals(run, at) };
  if (!form) return own;
  const variables = readVariables(run, at, namesReadByForm(form));
  return { ...own, ...formData(form, variables, run.environment) };
}

/**
 * An item does not get the large collection that it came from: reading and keeping 10,000 elements
 * for each of 10,000 items would be quadratic.
 */
export function variablesInScope(run: Run, at: Activation): JsonObject {
  const collections = lineage(run, at).flatMap((scope) => {
    const loop = scope.role === 'loop' ? loopOf(run, scope) : null;
    return loop?.kind === 'multiInstance' && loop.collection
      ? variablesReadBy(loop.collection)
      : [];
  });
  const isLeftOut = (name: string): boolean =>
    collections.includes(name) && partOfVariable(homeOf(run, at, name), name) !== undefined;
  return readVariables(
    run,
    at,
    namesInScope(run, at).filter((name) => !isLeftOut(name)),
  );
}

/** Among more tasks than this, the large values that they may all share are not searched. */
const MOST_COPIES = 20;
const MAX_COPIED_SIZE = 1_000;

/** What a search finds a task by. */
export function searchedData(run: Run, at: Activation, task: UserTask): JsonObject {
  const data = shownData(run, at, task);
  if (repeatsOf(run, at) <= MOST_COPIES) return data;
  const item = lineage(run, at).find(({ role }) => role === 'item');
  const loop = item && loopOf(run, item);
  const own = loop?.kind === 'multiInstance' && loop.elementVariable;
  return Object.fromEntries(
    Object.entries(data).filter(
      ([name, value]) => name === own || sizeOf(value) <= MAX_COPIED_SIZE,
    ),
  );
}
