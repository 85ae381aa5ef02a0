import type { Expression } from '../expressions/expression';
import type { Json } from '../json';

/** A compiled DMN decision. It is plain JSON. */
export interface Decision {
  id: string;
  name: string;
  /** The ids of the decisions whose results it needs. */
  requires: string[];
  /** The top-level variable names that it, or a decision that it requires, may read. */
  reads: string[];
  /** The name of its result. A decision that requires it may also use its id or name. */
  variable: string;
  /** Camunda 7 and Flowable also hand on each output column as a variable. */
  sharesOutputs: boolean;
  logic: Logic;
}

export type Logic =
  | Table
  | { kind: 'expression'; expression: Expression; type: ValueType }
  | { kind: 'list'; items: Logic[] }
  | Bindings;

/** A context, a relation's row, or an invocation's parameters around the logic that it invokes. */
export interface Bindings {
  kind: 'bindings';
  entries: { name: string; logic: Logic }[];
  /** Whether an entry sees those before it. */
  chained: boolean;
  /** Without one, the entries are the result. */
  result: Logic | null;
}

/** What a `typeRef` comes to, where that matters. */
export type ValueType = 'number' | 'boolean' | 'string' | 'any';

export const HIT_POLICIES = [
  'UNIQUE',
  'FIRST',
  'PRIORITY',
  'ANY',
  'COLLECT',
  'RULE ORDER',
  'OUTPUT ORDER',
] as const;
export const AGGREGATIONS = ['SUM', 'COUNT', 'MIN', 'MAX'] as const;

export interface Table {
  kind: 'table';
  hitPolicy: (typeof HIT_POLICIES)[number];
  aggregation: (typeof AGGREGATIONS)[number] | null;
  inputs: Input[];
  outputs: Output[];
  /** Each has one test per input and one result per output. */
  rules: { tests: Test[]; results: Expression[] }[];
}

export interface Input {
  label: string;
  expression: Expression;
  type: ValueType;
  /** The name by which its column's cells may refer to its value. */
  variable: string;
}

export interface Output {
  name: string;
  type: ValueType;
  /** From the highest to the lowest. */
  priorities: Json[];
  fallback: Expression | null;
}

export type Test =
  | { kind: 'any' }
  /** A cell of plain literals, which is most cells, needs no interpreter. */
  | { kind: 'oneOf'; values: Json[] }
  | { kind: 'unaryTests'; source: string; reads: string[] }
  | { kind: 'condition'; expression: Expression };
