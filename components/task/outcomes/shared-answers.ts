import { groupBy } from 'es-toolkit';
import type { JsonObject } from '@/engine/base/json';
import { boundFields, componentsOf, isInput, type Component } from '@/engine/forms/component';
import { isRemark } from '@/engine/forms/decisions';
import type { FormSchema } from '@/engine/forms/form';
import { setAt, valueAt } from '@/engine/forms/paths';

/** The fields to ask for once: those that some task lacks, and a remark that all may have. */
export function sharedFields(form: FormSchema, lacking: string[]): Component[] {
  return boundFields(componentsOf(form)).flatMap(({ component, path }) => {
    const { conditional, readonly, disabled, ...plain } = component;
    const key = path.join('.');
    const canBeShared =
      isInput(component) && !['filepicker', 'expression'].includes(component.type);
    const isOffered = isRemark(component) && !conditional?.hide && !readonly && !disabled;
    if (canBeShared && lacking.includes(key)) return { ...plain, key, defaultValue: null };
    return isOffered ? { ...plain, key, validate: { ...plain.validate, required: false } } : [];
  });
}

/**
 * The outputs for each group of tasks. A remark goes to all, but any other answer only to the tasks
 * that lack it: one task's missing amount must not replace another's.
 */
export function groupByOutputs<Task>(
  tasks: Task[],
  lackedBy: (task: Task) => string[],
  given: { decision: JsonObject; fields: Component[]; answers: JsonObject },
): { tasks: Task[]; outputs: JsonObject }[] {
  function outputsOf(task: Task): JsonObject {
    const outputs = structuredClone(given.decision);
    for (const field of given.fields) {
      const path = field.key?.split('.') ?? [];
      const answer = valueAt(given.answers, path) ?? null;
      const isWanted = lackedBy(task).includes(field.key ?? '') || (isRemark(field) && answer);
      if (isWanted) setAt(outputs, path, answer);
    }
    return outputs;
  }
  const groups = groupBy(tasks, (task) => JSON.stringify(outputsOf(task)));
  return Object.entries(groups).map(([json, some]) => ({ tasks: some, outputs: JSON.parse(json) }));
}
