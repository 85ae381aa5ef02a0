import type { Option } from './choice-form';
import { componentsOf, type Component } from './component';
import { readsAsVerdict } from './decisions';
import type { FormSchema } from './form';
import { humanise } from './humanise';
import { offeredOptions } from './shown-value';

/** The choice that decides a task, to be shown as buttons that complete it (rule C4). */
export interface Outcomes {
  /** The output, or a dotted path into one. */
  key: string;
  label: string;
  options: Option[];
}

const MOST_TESTED_OPTIONS = 4;
/** Each has a digit for its key. */
const MOST_OUTCOMES = 9;

/** The choices that are always there to be made, each under its whole path. */
function choicesIn(components: Component[], around: string[] = []): Component[] {
  return components.flatMap((component) => {
    const { type, key, path, disabled, readonly, conditional } = component;
    if (disabled || readonly || conditional?.hide) return [];
    if (type === 'group')
      return choicesIn(component.components ?? [], path ? [...around, path] : around);
    const isFixed = !component.valuesKey && !component.valuesExpression;
    const isChoice = (type === 'radio' || type === 'select') && isFixed;
    return isChoice ? [{ ...component, key: [...around, key].join('.') }] : [];
  });
}

/**
 * `tested` are the variables that the next gateways read. A suggested form knows no required
 * choice, and one of its choices may be a fact of the case, so only a verdict counts there.
 */
export function outcomesOf(
  schema: FormSchema,
  tested: string[],
  isSuggested = false,
): Outcomes | null {
  const choices = choicesIn(componentsOf(schema));
  const declared = choices.filter(({ properties }) => String(properties?.outcomes) === 'true');
  const found = choices.filter((choice) =>
    isSuggested
      ? readsAsVerdict(choice)
      : choice.validate?.required && tested.includes(choice.key?.split('.')[0] ?? ''),
  );
  const [choice, rival] = declared.length > 0 ? declared : found;
  if (!choice?.key || rival) return null;

  const options = offeredOptions(choice.values);
  const most = declared.length > 0 ? MOST_OUTCOMES : MOST_TESTED_OPTIONS;
  // A button shows its text as it is.
  const isComputed = (text: string): boolean => /^=|\{\{/.test(text);
  if (options.length === 0 || options.length > most) return null;
  if (options.some(({ label }) => isComputed(label))) return null;
  const label = choice.label && !isComputed(choice.label) ? choice.label : humanise(choice.key);
  return { key: choice.key, label, options };
}
