import { escape } from 'es-toolkit';
import { z } from 'zod';
import type { CompiledForm, InlineField } from './form';
import { type FormEntry, formFromEntries, plainPath } from './form-from-fields';

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String).nullish();
const option = z.object({ id: text, name: text });

const flowableField = z.object({
  id: text,
  name: text,
  type: z.string(),
  value: z.unknown().optional(),
  required: z.boolean().nullish(),
  readOnly: z.boolean().nullish(),
  placeholder: text,
  expression: text,
  options: z.array(option).nullish(),
  optionsExpression: text,
  hasEmptyValue: z.boolean().nullish(),
  params: z
    .object({ minLength: text, maxLength: text, regexPattern: text, hyperlinkUrl: text })
    .nullish(),
  /** A container's fields, by column. */
  get fields() {
    const column = z.array(flowableField);
    return z.union([z.record(z.string(), column), z.array(column)]).nullish();
  },
});

export const flowableForm = z.object({
  key: text,
  fields: z.array(flowableField).default([]),
  outcomes: z.array(option).nullish(),
  outcomeVariableName: text,
});

type FlowableField = z.infer<typeof flowableField>;

const INLINE_TYPES = new Map([
  ['text', 'string'],
  ['people', 'user'],
  ['functional-group', 'string'],
  ['upload', 'string'],
  ['multi-line-text', 'textarea'],
  ['expression', 'textarea'],
  ['amount', 'double'],
  ['radio-buttons', 'enum'],
  ['dropdown', 'enum'],
]);

export function compileFlowableForm(file: z.infer<typeof flowableForm>): CompiledForm {
  const key = file.key ?? 'form';
  const entries = withOwnIds(file.fields.flatMap(fieldsIn)).map(entryOf);
  if (file.outcomes?.length) {
    const field: InlineField = {
      id: `form_${key}_outcome`,
      variable: file.outcomeVariableName,
      label: 'Outcome',
      type: 'enum',
      required: true,
      // Each visit to the task needs a decision of its own.
      readable: false,
      values: file.outcomes,
    };
    entries.push({ field, component: { properties: { outcomes: 'true' } } });
  }
  return formFromEntries(key, entries);
}

const fieldsIn = (source: FlowableField): FlowableField[] =>
  source.type === 'container'
    ? Object.values(source.fields ?? {})
        .flat()
        .flatMap(fieldsIn)
    : [source];

/** An expression field only shows text, so Flowable's editor lets it share its id. */
function withOwnIds(fields: FlowableField[]): FlowableField[] {
  return fields.map((field, at) => {
    const isShared = fields.some((other) => other !== field && other.id === field.id);
    return field.type === 'expression' && isShared
      ? { ...field, id: `${field.id}_${at + 1}` }
      : field;
  });
}

function entryOf(source: FlowableField): FormEntry {
  const name = escape(source.name ?? '');
  switch (source.type) {
    case 'spacer':
      return { component: { type: 'spacer' } };
    case 'horizontal-line':
      return { component: { type: 'separator' } };
    case 'headline':
      return { component: { text: `### ${name}` } };
    case 'headline-with-line':
      return { component: { text: `### ${name}\n\n---` } };
    case 'hyperlink':
      return linkEntry(source, name);
    default:
      return { field: inlineField(source), component: extrasOf(source) };
  }
}

function linkEntry(source: FlowableField, name: string): FormEntry {
  const url = source.params?.hyperlinkUrl ?? '';
  if (!/[$#]\{/.test(url)) return { component: { text: `<a href="${escape(url)}">${name}</a>` } };
  // An address made from process data is shown as text.
  const field = { id: source.id ?? '', label: source.name, defaultValue: url };
  return { field, component: { disabled: true } };
}

function inlineField(source: FlowableField): InlineField {
  const { minLength, maxLength, regexPattern } = source.params ?? {};
  const limits = { minLength, maxLength, pattern: regexPattern && `^(?:${regexPattern})$` };
  // With `hasEmptyValue`, the first option is the "Please choose" prompt.
  const values = source.options?.slice(source.hasEmptyValue ? 1 : 0);
  const value = text.safeParse(source.value).data;
  return {
    id: source.id ?? '',
    label: source.name,
    type: source.optionsExpression ? 'string' : (INLINE_TYPES.get(source.type) ?? source.type),
    datePattern: 'yyyy-M-d',
    required: source.required ?? false,
    writable: !source.readOnly && source.type !== 'expression',
    defaultValue: source.expression ?? values?.find(({ name }) => name === value)?.id ?? value,
    values,
    constraints: Object.entries(limits)
      .filter(([, config]) => config)
      .map(([name, config]) => ({ name, config })),
  };
}

function extrasOf(source: FlowableField): FormEntry['component'] {
  const valuesKey = plainPath(source.optionsExpression);
  return {
    ...(source.placeholder && { description: source.placeholder }),
    ...(source.type === 'dropdown' && source.options?.length && { type: 'select' }),
    ...(source.type === 'expression' && { disabled: true }),
    ...(source.type === 'upload' && { type: 'filepicker', multiple: true }),
    ...(valuesKey && { type: source.type === 'dropdown' ? 'select' : 'radio', valuesKey }),
    // Options that only Flowable could compute leave the person to type the value.
    ...(source.optionsExpression && !valuesKey && { type: 'textfield' }),
  };
}
