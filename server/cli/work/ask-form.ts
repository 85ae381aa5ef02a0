import { componentsOf, isInput, isList, ROW_ORIGIN } from '@/engine/forms/component';
import type { FormSchema } from '@/engine/forms/form';
import { setAt, valueAt } from '@/engine/forms/paths';
import { bindFields, type Field } from '@/engine/forms/validation/bind-fields';
import { formCode, type FormCode } from '@/engine/forms/validation/form-code';
import { settleForm } from '@/engine/forms/validation/settle-form';
import { ownValue, type Json, type JsonObject } from '@/engine/base/json';
import { say } from '../io/terminal';
import { askValue, showValue } from './ask-value';
import { type Prompt, wholeNumber } from './prompt';

const MOST_ROWS = 100;

/**
 * Asks for each field that is open given the answers so far, and puts the answers in `outputs`.
 * Fields whose dotted path is in `answered` are passed over, and those asked are added to it.
 */
export async function askForm(
  prompt: Prompt,
  task: { form: FormSchema; data: JsonObject; locale: string | null; serverTimeZone: string },
  outputs: JsonObject,
  answered: Set<string>,
): Promise<void> {
  for (;;) {
    const code = formCode({ now: new Date().toISOString(), timeZone: task.serverTimeZone });
    const { open, data } = settleForm(
      bindFields(componentsOf(task.form), task.data, outputs),
      task.data,
      code,
    );
    const field = open.find((each) => takesAnswer(each) && !answered.has(each.path.join('.')));
    if (!field) return;
    answered.add(field.path.join('.'));
    const value = await askField(prompt, field, data, code, task.locale);
    if (value !== undefined) setAt(outputs, field.path, value);
  }
}

function takesAnswer({ component }: Field): boolean {
  return isList(component) || (isInput(component) && component.type !== 'expression');
}

async function askField(
  prompt: Prompt,
  field: Field,
  data: JsonObject,
  code: FormCode,
  locale: string | null,
): Promise<Json | undefined> {
  const { component, path, rowPaths } = field;
  const compute = (property: Json | undefined): Json => code.value(property, { data, rowPaths });
  const name = showValue(compute(component.label || component.dateLabel) ?? path.join('.'));
  const label = [...rowPaths.map((row) => `Row ${Number(row.at(-1)) + 1}`), name].join(', ');
  if (isList(component)) return askRows(prompt, field, label);
  if (component.type === 'filepicker') return void say(`${label}: attach files in the browser.`);

  const options = component.valuesKey
    ? ownValue(data, component.valuesKey)
    : (component.values ?? compute(component.valuesExpression));
  const current = valueAt(data, path) ?? null;
  return askValue(prompt, {
    component,
    label,
    current,
    locale,
    options: Array.isArray(options) ? options : [],
  });
}

async function askRows(
  prompt: Prompt,
  { component, rows, stored }: Field,
  label: string,
): Promise<Json> {
  if (component.allowAddRemove === false) return rows.map(({ sent }) => sent ?? {});
  const storedRows = Array.isArray(stored) ? stored.length : 0;
  for (;;) {
    const length = wholeNumber(
      (await prompt(`${label}: how many rows? [${rows.length}]`)) || String(rows.length),
    );
    if (Number.isInteger(length) && length >= 0 && length <= Math.max(MOST_ROWS, rows.length)) {
      return Array.from(
        { length },
        (_, index) => rows[index]?.sent ?? { [ROW_ORIGIN]: index < storedRows ? index : null },
      );
    }
    say(`Enter a number from 0 to ${MOST_ROWS}.`);
  }
}
