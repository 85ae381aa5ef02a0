import { evaluate } from 'feelin';
import type { Json } from '../../json';
import type { Probe } from '../outcome';
import { argumentsOf, calleeOf, DIALECT, nameOf, parseFeel, type Syntax } from './syntax';

export function feelProbes(source: string, reads: string[]): Probe[] {
  return truthProbes(parseFeel(source, 'expression', reads)).filter(({ name }) =>
    reads.includes(name),
  );
}

/** The probes of a node that stands where true or false is expected. */
function truthProbes(node: Syntax): Probe[] {
  switch (node.type) {
    case 'VariableName':
      return [{ name: nameOf(node), literals: [], isTruthTest: true }];
    case 'Comparison':
      return compared(node.children);
    case 'FunctionInvocation':
      if (calleeOf(node) === 'not') return argumentsOf(node).flatMap(truthProbes);
      if (calleeOf(node) === 'is defined') return compared(argumentsOf(node));
      // Only `list contains(["a", "b"], x)`: a variable in first place is a list.
      return calleeOf(node) === 'list contains' && argumentsOf(node)[0]?.type === 'List'
        ? compared(argumentsOf(node))
        : [];
    case 'Expression':
    case 'ParenthesizedExpression':
    case 'Conjunction':
    case 'Disjunction':
    case 'IfExpression':
      return node.children.flatMap(truthProbes);
    default:
      return [];
  }
}

function compared(sides: Syntax[]): Probe[] {
  const literals = sides.flatMap(literalsIn);
  return sides
    .filter(({ type }) => type === 'VariableName')
    .map((side) => ({ name: nameOf(side), literals }));
}

/** The literals of a value, a list, a range or a unary test. */
function literalsIn(node: Syntax): Json[] {
  if (/^(String|Numeric|Boolean)Literal$/.test(node.type)) {
    return [evaluate(node.text, {}, DIALECT).value as Json];
  }
  return /^(List|Interval)$|UnaryTest/.test(node.type) ? node.children.flatMap(literalsIn) : [];
}
