import type { Json } from '../base/json';
import { type Component, schemaOf } from './component';
import type { Form } from './form';

export type Option = { value: Json; label: string };

const MOST_RADIO_BUTTONS = 6;

export function choiceField(key: string, label: string, options: Option[]): Component {
  const type = options.length > MOST_RADIO_BUTTONS ? 'select' : 'radio';
  return { type, key, label, values: options };
}

export const yesOrNo = (yes = 'Yes', no = 'No'): Option[] => [
  { value: true, label: yes },
  { value: false, label: no },
];

/** One required choice. It reads nothing, so an earlier answer never stands in for a new one. */
export function choiceForm(key: string, label: string, options: Option[]): Form {
  const field = { ...choiceField(key, label, options), validate: { required: true } };
  return { schema: schemaOf('choice', [field]), reads: [], defaults: {} };
}
