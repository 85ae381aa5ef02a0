import { isActingName } from '../base/acting-person';
import { variablesReadBy } from '../expressions/core/expression';
import { refuse, warn, type Context } from './reading/context';
import type { Mapping, ValueSource } from './definition';
import type { XmlElement } from '../base/xml/xml-element';

export const RUNTIME = 'RUNTIME';

const OWN_NAMES =
  /^(RUNTIME|loopCounter|(nr|number)Of(Active|Completed|Terminated)?Instances|execution\.\w+)$/;

export const isSetByBaton = (name: string): boolean => OWN_NAMES.test(name) || isActingName(name);

export const variable = (name: string): ValueSource => ({ language: 'variable', name });

/** Hands a variable on under its own name. */
export const passOn = (name: string): Mapping => ({ target: name, source: variable(name) });

export const rootOf = (path: string): string => path.replace(/\..*/s, '').trim();

export function namesReadBy(source: ValueSource): string[] {
  switch (source.language) {
    case 'variable':
      return [source.name];
    case 'list':
      return source.items.flatMap(namesReadBy);
    case 'map':
      return Object.values(source.entries).flatMap(namesReadBy);
    default:
      return variablesReadBy(source);
  }
}

/** Every name that a model writes to passes through here (rule D4). */
export function writable<Name extends string | null>(
  context: Context,
  element: XmlElement,
  name: Name,
): Name {
  if (name !== null && rootOf(name) === RUNTIME) {
    refuse(
      context,
      element,
      `"${name}" cannot be written: RUNTIME is Baton's own. Choose another name.`,
    );
  }
  if (name !== null && isActingName(rootOf(name))) {
    warn(
      context,
      element,
      `"${name}" is always the person who acts, and is not written. Choose another name.`,
    );
  }
  if (name !== null) context.writes.add(rootOf(name));
  return name;
}

/** A list of one mapping, or of none where the target is missing. */
export function mappingTo(
  context: Context,
  element: XmlElement,
  target: string | null,
  source: ValueSource,
): Mapping[] {
  if (target !== null) return [{ target: writable(context, element, target), source }];
  warn(context, element, 'A mapping has no target and is ignored. Name the variable that it sets.');
  return [];
}
