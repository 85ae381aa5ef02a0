import { chunk, isEqual } from 'es-toolkit';
import type { Effects } from '@/engine/runtime/core/effects';
import { nothingLoaded } from '@/engine/runtime/core/state';
import {
  scopesToFollow,
  viewInstanceFields,
  viewLabels,
  viewTaskFields,
} from '@/engine/runtime/field-views';
import {
  markLagging,
  readTaskLabels,
  saveInstanceFields,
  saveTaskLabels,
  type TaskLabels,
} from '@/lib/processes/store/field-values';
import type { Instance } from '@/lib/processes/store/load-instance';
import {
  slotsOf,
  toStored,
  valueText,
  type StoredFields,
} from '@/lib/tasks/store/fields/stored-fields';
import { inspect } from './with-needs';

/** More than this are left to a chore, or each of 10,000 items would rewrite all the others. */
const MOST_AT_ONCE = 20;
export const TASKS_A_BATCH = 100;

/** What a step had loaded may be older than what it wrote. */
const afresh = (instance: Instance): Instance => ({ ...instance, loaded: nothingLoaded() });

/** The fields of the tasks at these waits. A process that has none pays nothing. */
export async function fieldsOfTasks(
  instance: Instance,
  keys: string[],
): Promise<(StoredFields | null)[]> {
  const slots = slotsOf(instance.fields);
  if (slots.length === 0) return [];
  const stored: (StoredFields | null)[] = [];
  const current = afresh(instance);
  for (const some of chunk(keys, TASKS_A_BATCH)) {
    const values = await inspect(current, (run) => viewTaskFields(run, some, slots));
    stored.push(...values.map((own) => toStored(slots, own)));
  }
  return stored;
}

/** Brings open tasks' fields, summaries and search text up to their variables. */
export async function relabel(
  instance: Instance,
  tasks: TaskLabels[],
  isNews = true,
): Promise<void> {
  const slots = slotsOf(instance.fields);
  const keys = tasks.map(({ waitKey }) => waitKey);
  const labels = await inspect(afresh(instance), (run) => viewLabels(run, keys, slots));
  const changed = tasks.flatMap((task, index) => {
    const own = labels[index];
    if (!own) return [];
    const { summary = task.summary } = own;
    const fields = toStored(slots, own.values);
    if (summary === task.summary && isEqual(fields, task.fields)) return [];
    const text = valueText(summary, fields, `${task.filledName ?? ''}\n${own.searchText}`);
    return { ...task, summary, fields, valueText: text };
  });
  await saveTaskLabels(changed, isNews);
}

export async function relabelScope(
  instance: Instance,
  scope: string,
  isNews = true,
): Promise<void> {
  const tasks = await readTaskLabels(instance.id, { scope, after: '', limit: MOST_AT_ONCE + 1 });
  if (tasks.length > MOST_AT_ONCE) await markLagging(instance.id);
  else await relabel(instance, tasks, isNews);
}

export async function readInstanceFields(instance: Instance): Promise<StoredFields | null> {
  const slots = slotsOf(instance.fields);
  if (slots.length === 0) return null;
  return toStored(slots, await inspect(afresh(instance), (run) => viewInstanceFields(run, slots)));
}

/** Rule C2. Call it once a step's rows are written. */
export async function followVariables(instance: Instance, effects: Effects): Promise<void> {
  if (instance.fields) await saveInstanceFields(instance.id, await readInstanceFields(instance));
  const scopes = scopesToFollow(instance.definition, slotsOf(instance.fields), effects);
  if (scopes.length > MOST_AT_ONCE) return markLagging(instance.id);
  for (const scope of scopes) await relabelScope(instance, scope);
}
