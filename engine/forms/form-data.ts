import type { Environment } from '../base/environment';
import { evaluate } from '../expressions/evaluate';
import type { JsonObject } from '../base/json';
import type { Form } from './form';
import { copyVariables, setAt, valueAt } from './paths';

/** What a form opens with (rule D2): the variables that it reads, and its computed defaults. */
export function formData(form: Form, variables: JsonObject, environment: Environment): JsonObject {
  const data = copyVariables(variables, form.reads);
  for (const [key, expression] of Object.entries(form.defaults)) {
    const path = key.split('.');
    if (valueAt(data, path) != null) continue;
    // A default that fails leaves its field empty, so that the task can still be worked.
    const computed = evaluate(expression, variables, environment);
    if (computed.ok && computed.value !== null) setAt(data, path, computed.value);
  }
  return data;
}
