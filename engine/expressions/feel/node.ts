import type { FeelType } from '../core/expression';
import type { Operator } from './core/arithmetic';
import type { Comparator, Parameter, Value } from './core/values';

export interface Iteration {
  name: string;
  over: Node;
  /** Set in `for i in 1..n`. */
  to: Node | null;
}

/** One of a cell's alternatives, or what follows `in`. */
export interface Test {
  node: Node;
  /** Whether it names the tested value, and so is the verdict rather than something to compare with. */
  readsInput: boolean;
}

/** FEEL, checked and ready to run. */
export type Node =
  | { type: 'constant'; value: Value }
  | { type: 'temporal'; text: string }
  | { type: 'name'; name: string; otherwise?: Node }
  | { type: 'path'; of: Node; key: string }
  | { type: 'filter'; list: Node; test: Node }
  | { type: 'call'; callee: Node; values: Node[]; names: string[] | null }
  | { type: 'minus'; operand: Node }
  | { type: 'arithmetic'; operator: Operator; left: Node; right: Node }
  | { type: 'comparison'; comparator: Comparator; left: Node; right: Node }
  | { type: 'and' | 'or'; operands: Node[] }
  | { type: 'in'; value: Node; tests: Test[]; isNegated: boolean }
  | { type: 'instance'; value: Node; of: FeelType }
  | { type: 'interval'; start: Node; end: Node; hasStart: boolean; hasEnd: boolean }
  | { type: 'bound'; comparator: Comparator; value: Node }
  | { type: 'if'; condition: Node; then: Node; otherwise: Node }
  | { type: 'for' | 'some' | 'every'; iterations: Iteration[]; body: Node }
  | { type: 'list'; items: Node[] }
  | { type: 'context'; entries: [string, Node][] }
  | { type: 'function'; parameters: Parameter[]; body: Node };

/** The name of the value that unary tests are about. */
export const INPUT = '?';
