import type { Json } from '../json';

/** An expression as a compiled definition stores it. */
export type Expression =
  | { language: 'literal'; value: Json }
  | {
      language: 'feel' | 'juel' | 'java' | 'xpath';
      source: string;
      /** The top-level variable names that it may read. */
      reads: string[];
    }
  /** Not understood: a warning at deployment, and a failure whenever it is evaluated. */
  | { language: 'broken'; source: string; problem: string };

export const literal = (value: Json): Expression => ({ language: 'literal', value });

export const variablesReadBy = (expression: Expression): string[] =>
  'reads' in expression ? expression.reads : [];

/** The name under which an expression reads its instance's business key. */
export const BUSINESS_KEY = 'execution.businessKey';
