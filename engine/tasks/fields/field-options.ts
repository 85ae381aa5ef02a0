import { uniqBy } from 'es-toolkit';
import { boundFields, componentsOf } from '../../forms/component';
import type { FormSchema } from '../../forms/form';
import { offeredOptions } from '../../forms/shown-value';
import type { Field, FieldOption } from './field';

/** By name, the fixed options that these forms offer for text fields. The first label wins. */
export function optionsOfFields(
  fields: Field[],
  forms: FormSchema[],
): Record<string, FieldOption[]> {
  const inputs = forms.flatMap((schema) => boundFields(componentsOf(schema)));
  const entries = fields
    .filter(({ type }) => type === 'text')
    .map(({ name }) => {
      const offered = inputs
        .filter(({ path }) => path.join('.') === name)
        .flatMap(({ component }) => offeredOptions(component.values))
        .filter(({ value }) => typeof value !== 'object')
        .map(({ value, label }) => ({ value: String(value).trim(), label }));
      return [name, uniqBy(offered, ({ value }) => value)] as const;
    });
  return Object.fromEntries(entries.filter(([, options]) => options.length > 0));
}
