import { ownValue } from '../../json';
import { oncePerObject } from '../once-per-object';
import { notSet, type Outcome } from '../outcome';
import { toJson } from '../to-json';
import { toText, type Value } from './coerce';
import { FUNCTIONS } from './functions';
import { callMethod } from './methods';
import type { Dialect, Node, Scope } from './node';
import { applyOperator, COERCIONS } from './operators';
import { parseSimple } from './parse-simple';

interface SimpleText {
  language: string;
  source: string;
  reads: string[];
}

const treeOf = oncePerObject((text: SimpleText) =>
  parseSimple(text.source, text.language as Dialect),
);

/** Evaluates JUEL, Java or XPath. Throws on failure. */
export function runSimple(text: SimpleText, scope: Scope, isCondition: boolean): Outcome {
  const unset = text.reads.find((name) => ownValue(scope.variables, name) == null);
  const doubt = unset === undefined ? null : notSet(unset);
  try {
    const value = valueOf(treeOf(text), scope);
    const isTruthTest = isCondition && scope.dialect === 'xpath';
    return { value: isTruthTest ? COERCIONS.xpath.truth(value) : toJson(value), doubt };
  } catch (error) {
    const { message } = error as Error;
    throw doubt && message.includes('null') ? new Error(`${message} ${doubt}`) : error;
  }
}

function valueOf(node: Node, scope: Scope): Value {
  const all = (operands: Node[]): Value[] => operands.map((operand) => valueOf(operand, scope));
  switch (node.type) {
    case 'literal':
      return node.value;
    case 'variable': {
      const value = ownValue(scope.variables, node.name);
      if (value === undefined && !node.isOptional) throw new Error(notSet(node.name));
      return value ?? null;
    }
    case 'exists':
      return Object.hasOwn(scope.variables, node.name);
    case 'list':
      return all(node.operands);
    case 'template':
      return all(node.operands).map(toText).join('');
    case 'function': {
      const [first = null, second = null] = all(node.operands);
      return FUNCTIONS[scope.dialect][node.name]?.(scope.now, first, second) ?? null;
    }
    case 'method':
      return invoke(node.name, all(node.operands), scope.dialect);
    case 'operator':
      return operate(node.name, node.operands, scope);
  }
}

function invoke(name: string, values: Value[], dialect: Dialect): Value {
  if (values[0] !== null) return callMethod(name, values);
  if (dialect === 'java') throw new Error('It calls a method on null.');
  return null;
}

function operate(name: string, operands: Node[], scope: Scope): Value {
  const [first, second, third] = operands as [Node, Node, Node];
  const holds = (node: Node): boolean => COERCIONS[scope.dialect].truth(valueOf(node, scope));
  if (name === '&&') return holds(first) && holds(second);
  if (name === '||') return holds(first) || holds(second);
  if (name === '?') return valueOf(holds(first) ? second : third, scope);
  // Asking whether a variable is empty is how people ask whether it is there.
  if (name === 'empty' && first.type === 'variable' && !Object.hasOwn(scope.variables, first.name))
    return true;
  return applyOperator(
    scope.dialect,
    name,
    operands.map((operand) => valueOf(operand, scope)),
  );
}
