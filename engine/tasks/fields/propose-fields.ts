import { boundFields, componentsOf, isPersonPicker, type Component } from '../../forms/component';
import type { FormSchema } from '../../forms/form';
import { humanise } from '../../forms/humanise';
import { declaredFields } from './declared-fields';
import type { Field } from './field';

const SIGNS = new Map(Object.entries({ '€': 'EUR', $: 'USD', '£': 'GBP', '¥': 'JPY', '₹': 'INR' }));

function currencyOf({ appearance }: Component): string | undefined {
  const unit = String(appearance?.prefixAdorner || appearance?.suffixAdorner).trim();
  return SIGNS.get(unit) ?? Intl.supportedValuesOf('currency').find((code) => code === unit);
}

function typeOf(component: Component): Pick<Field, 'type' | 'currency'> | null {
  if (isPersonPicker(component)) return { type: 'person' };
  switch (component.type) {
    case 'number': {
      const currency = currencyOf(component);
      return currency ? { type: 'money', currency } : { type: 'number' };
    }
    case 'datetime':
      return component.subtype === 'time' ? null : { type: 'date' };
    case 'checkbox':
      return { type: 'boolean' };
    case 'textfield':
    case 'radio':
    case 'select':
    case 'checklist':
    case 'taglist':
      return { type: 'text' };
    default:
      return null;
  }
}

/** The inputs of a start form that would fit in a column. None is proposed for managers. */
export function proposeFields(schema: FormSchema): Field[] {
  return boundFields(componentsOf(schema)).flatMap(({ component, path }) => {
    const name = path.join('.');
    const given = component.dateLabel || component.label;
    const label = given && !/^=|\{\{/.test(given) ? given : humanise(name);
    const type = typeOf(component);
    const field = type && { name, label: label.slice(0, 80), ...type, forManagers: false };
    return field && declaredFields.safeParse([field]).success ? [field] : [];
  });
}
