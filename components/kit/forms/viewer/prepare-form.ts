import {
  boundFields,
  type Component,
  componentsOf,
  isList,
  ROW_ORIGIN,
} from '@/engine/forms/component';
import type { FormSchema } from '@/engine/forms/form';
import { humanise } from '@/engine/forms/humanise';
import { setAt, valueAt } from '@/engine/forms/paths';
import { shownValue } from '@/engine/forms/shown-value';
import { isJsonObject, type Json, type JsonObject } from '@/engine/base/json';
import { isUnread } from './number-field';

export function prepareSchema(schema: FormSchema): FormSchema {
  return { ...schema, components: prepareComponents(componentsOf(schema)) };
}

/** The page has its own Complete button, a collapsed row would hide its errors, and an input needs a name. */
function prepareComponents(components: (Component & { action?: string })[]): Component[] {
  return components
    .filter(({ type, action }) => type !== 'button' || action === 'reset')
    .map((component) => {
      const { key, label, components: children } = component;
      if (key) return { ...component, label: label || humanise(key) };
      if (!children) return component;
      return {
        label: '',
        ...component,
        disableCollapse: true,
        components: prepareComponents(children),
      };
    });
}

/**
 * The stored data as the fields show it, with a draft laid over it and each list row numbered.
 * With no draft, it is what a field goes back to when it is reset or hidden.
 */
export function prepareData(components: Component[], stored: JsonObject, draft: Json): JsonObject {
  const data = structuredClone(stored);
  for (const { component, path } of boundFields(components)) {
    const typed =
      component.disabled || component.readonly === true ? undefined : valueAt(draft, path);
    const kept = valueAt(stored, path);
    // While it is hidden, conditions see its stored value, as they do on the server.
    const isAfresh = component.askAfresh && (draft !== null || !component.conditional?.hide);
    const untyped = isAfresh ? (component.defaultValue ?? null) : kept;
    const value = typed === undefined ? untyped : typed;
    if (value === undefined) continue;
    if (isList(component)) setAt(data, path, prepareRows(component, kept, typed));
    else if (component.type === 'number' && isUnread(typed)) setAt(data, path, typed);
    else setAt(data, path, shownValue(component, value));
  }
  return data;
}

function prepareRows(list: Component, stored: Json | undefined, draft: Json | undefined): Json {
  const storedRows = Array.isArray(stored) ? stored : null;
  const rows = Array.isArray(draft)
    ? draft
    : storedRows?.map((_, index) => ({ [ROW_ORIGIN]: index }));
  if (!rows) return null;
  return rows.map((row) => {
    const origin = valueAt(row, [ROW_ORIGIN]) ?? null;
    const kept = typeof origin === 'number' ? storedRows?.[origin] : null;
    const values = prepareData(list.components ?? [], isJsonObject(kept) ? kept : {}, row);
    return { ...values, [ROW_ORIGIN]: origin };
  });
}
