export const FIELD_TYPES = ['text', 'number', 'money', 'date', 'person', 'boolean'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export const MAX_FIELDS = 20;

/** A variable that a process shows in its lists (rule C1). */
export type Field = {
  /** A variable, or a dotted path into one. */
  name: string;
  label: string;
  type: FieldType;
  currency?: string;
  forManagers: boolean;
};

export interface FieldOption {
  value: string;
  label: string;
}

/** As a screen has it: with the options of the choice that it comes from. */
export type LabelledField = Field & { options?: FieldOption[] };

/** A number with more digits than a double keeps stays text. */
export type FieldValue = string | number | boolean;
export type FieldValues = Record<string, FieldValue>;

export const OPERATORS = ['eq', 'lt', 'lte', 'gt', 'gte', 'contains'] as const;
export type Operator = (typeof OPERATORS)[number];

export const isFigure = ({ type }: Pick<Field, 'type'>): boolean =>
  type === 'number' || type === 'money';

/** Starts a `sort` that names a field. */
export const BY_FIELD = 'field:';

export interface FieldFilter {
  name: string;
  operator: Operator;
  value: string;
}

/** Reads `amount:gte:1000`. The value may have colons of its own. */
export function readFilter(text: string): FieldFilter | null {
  const [name, word, ...rest] = text.split(':');
  const operator = OPERATORS.find((known) => known === word);
  const value = rest.join(':');
  return name && operator && value.trim() ? { name, operator, value } : null;
}

export const writeFilter = ({ name, operator, value }: FieldFilter): string =>
  `${name}:${operator}:${value}`;
