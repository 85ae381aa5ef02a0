import { isActingName } from '../base/acting-person';
import { variablesReadBy } from '../expressions/core/expression';
import type { FlowNode, Mapping, ValueSource } from './definition';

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

/** What a node's output mappings and evaluated listeners read. */
export const namesReadOnLeaving = ({ outputs, listeners = [] }: FlowNode): string[] => [
  ...outputs.flatMap(({ source }) => namesReadBy(source)),
  ...listeners.flatMap((one) =>
    'evaluated' in one ? variablesReadBy(one.evaluated.expression) : [],
  ),
];
