import { isEqual } from 'es-toolkit';
import { componentsOf, emptyValue } from '@/engine/forms/component';
import type { FormSchema } from '@/engine/forms/form';
import { type JsonObject, ownValue } from '@/engine/base/json';

export const suggestedNames = (schema: FormSchema | null | undefined): string[] =>
  schema ? componentsOf(schema).flatMap(({ key }) => key ?? []) : [];

/** The answers worth sending: each choice that is made, and whatever else the person changed. */
export function suggestedAnswers(
  schema: FormSchema,
  values: JsonObject,
  data: JsonObject,
): JsonObject {
  const entries = componentsOf(schema).flatMap((component) => {
    const { key = '' } = component;
    const value = ownValue(values, key) ?? null;
    const stored = ownValue(data, key) ?? null;
    if (component.askAfresh) return [[key, value]];
    // A text or number field shows a scalar as its own type, and anything else as empty.
    const untouched = isEqual(value, emptyValue(component))
      ? stored === null ||
        stored === '' ||
        typeof stored !== (component.type === 'number' ? 'number' : 'string')
      : !component.values && String(value) === String(stored);
    return untouched ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}
