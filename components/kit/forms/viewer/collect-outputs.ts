import type { Form } from '@bpmn-io/form-js-viewer';
import { sortBy } from 'es-toolkit';
import { type Component, isInput, isList, ROW_ORIGIN } from '@/engine/forms/component';
import { setAt, valueAt } from '@/engine/forms/paths';
import type { Json, JsonObject } from '@/engine/base/json';
import type { FieldInstance } from './viewer-types';

/** The visible fields, lists before what is in them. */
export function instancesOf(form: Form): (FieldInstance & { component: Component })[] {
  const components = form.get<{ get: (id: string) => Component | undefined }>('formFieldRegistry');
  const instances = form
    .get<{ getAll: () => FieldInstance[] }>('formFieldInstanceRegistry')
    .getAll();
  return sortBy(instances, [({ valuePath }) => valuePath.length]).flatMap((instance) => {
    const component = components.get(instance.id);
    return component ? [{ ...instance, component }] : [];
  });
}

/**
 * The values that the person can edit. Unlike form-js's own result, this keeps an emptied list and
 * says which stored row each row is. The server computes expression fields itself.
 */
export function collectOutputs(form: Form, locked: Set<string>): JsonObject {
  const outputs: JsonObject = {};
  const data = form._getState().data as JsonObject;
  for (const { instanceId, component, valuePath } of instancesOf(form)) {
    const value = valueAt(data, valuePath);
    if (locked.has(instanceId) || value === undefined) continue;
    if (isList(component)) {
      const rows = (value as Json[]).map((row) => ({
        [ROW_ORIGIN]: valueAt(row, [ROW_ORIGIN]) ?? null,
      }));
      setAt(outputs, valuePath, rows);
    } else if (isInput(component) && component.type !== 'expression') {
      setAt(outputs, valuePath, value);
    }
  }
  return outputs;
}
