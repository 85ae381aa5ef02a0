import { uniq } from 'es-toolkit';
import type { Environment } from '../../base/environment';
import type { Json, JsonObject } from '../../base/json';
import type { Dialect } from '../core/expression';

/** jBPM's languages, in which a variable is declared, and so null until it is set. */
export const isJavaLike = (dialect: Dialect): boolean => dialect === 'java' || dialect === 'mvel';

/** A `decimal` is exact, as Groovy's literals are; a `double` is binary floating point. */
export type NumberKind = 'whole' | 'decimal' | 'double';

export type Node =
  /** `kind` tells `2.0` from `2`. */
  | { type: 'literal'; value: Json; kind?: NumberKind }
  /** `isOptional` is for a look-up such as `execution.getVariable('x')`, which may find nothing. */
  | { type: 'variable'; name: string; isOptional: boolean }
  | { type: 'exists'; name: string }
  /** A method's first operand is its receiver. */
  | { type: 'operator' | 'method' | 'function' | 'action'; name: string; operands: Node[] }
  | { type: 'list' | 'template'; operands: Node[] };

export interface Scope extends Pick<Environment, 'profileOf'> {
  dialect: Dialect;
  variables: JsonObject;
  now: string;
  timeZone?: string;
}

export const constant = (value: Json): Node => ({ type: 'literal', value });

export const operator = (name: string, ...operands: Node[]): Node => ({
  type: 'operator',
  name,
  operands,
});

export const method = (name: string, ...operands: Node[]): Node => ({
  type: 'method',
  name,
  operands,
});

export function readsOf(node: Node): string[] {
  if (node.type === 'literal') return [];
  return 'operands' in node ? uniq(node.operands.flatMap(readsOf)) : [node.name];
}
