import type { Json } from '../base/json';
import type { Expression, FeelText, FeelType } from '../expressions/core/expression';
import type { Parameter } from '../expressions/feel/core/values';

/** A compiled DMN decision. It is plain JSON. */
export interface Decision {
  id: string;
  name: string;
  /** The ids of the decisions whose results it needs. */
  requires: string[];
  /** The names that its own logic may read. `readsOfDecision` adds those of what it requires and calls. */
  reads: string[];
  /** The name of its result. A decision that requires it may also use its id or name. */
  variable: string;
  /** Camunda 7 and Flowable also hand on each output column as a variable. */
  sharesOutputs: boolean;
  logic: Logic;
  type?: FeelType;
  /** Those of its required inputs that have a type. */
  inputs?: { name: string; type: FeelType; plain: ValueType }[];
  /** One object for all the decisions of a file. */
  library?: Library;
}

export interface Library {
  types: Record<string, FeelType>;
  functions: Record<string, Knowledge | Service>;
}

export type Knowledge = FunctionLogic & { reads: string[] };

export interface Service {
  kind: 'service';
  /** `decision` is the id of the decision whose result the parameter stands in for. */
  parameters: (Parameter & { decision: string | null })[];
  /** The ids of its output decisions. */
  outputs: string[];
  type?: FeelType;
}

export type Logic =
  | Table
  | { kind: 'expression'; expression: Expression; type: ValueType }
  | { kind: 'list'; items: Logic[] }
  | { kind: 'typed'; type: FeelType; logic: Logic }
  | { kind: 'conditional'; condition: Logic; then: Logic; otherwise: Logic }
  | Bindings
  | FunctionLogic
  | Invocation
  | Loop;

export interface Entry {
  name: string;
  logic: Logic;
}

export interface FunctionLogic {
  kind: 'function';
  parameters: Parameter[];
  body: Logic;
  type?: FeelType;
}

export interface Invocation {
  kind: 'invocation';
  /** A function's name, or logic that gives a function. */
  callee: string | Logic;
  entries: Entry[];
}

export interface Loop {
  kind: 'for' | 'some' | 'every' | 'filter';
  variable: string;
  over: Logic;
  body: Logic;
}

/** A context, or a relation's row. */
export interface Bindings {
  kind: 'bindings';
  entries: Entry[];
  /** Whether an entry sees those before it. */
  chained: boolean;
  /** Without one, the entries are the result. */
  result: Logic | null;
}

/** What a `typeRef` comes to in any dialect: what text is read as. */
export type ValueType = 'number' | 'boolean' | 'string' | 'temporal' | 'any';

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
  | ({ kind: 'unaryTests' } & FeelText)
  | { kind: 'condition'; expression: Expression };
