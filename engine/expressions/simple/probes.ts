import type { Json } from '../../base/json';
import type { Probe } from '../core/outcome';
import type { Node } from './node';

const LOGIC = ['!', '&&', '||', '?'];
const COMPARISONS = [
  '==',
  '===',
  '!=',
  '!==',
  '<',
  '>',
  '<=',
  '>=',
  'empty',
  'equals',
  'equalsIgnoreCase',
];

/** The probes of a node that stands where true or false is expected. */
export function simpleProbes(node: Node): Probe[] {
  if (node.type === 'variable') return [{ name: node.name, literals: [], isTruthTest: true }];
  if (node.type !== 'operator' && node.type !== 'method') return [];
  if (LOGIC.includes(node.name)) return node.operands.flatMap(simpleProbes);

  const isAmongLiterals = node.name === 'contains' && node.operands[0]?.type === 'list';
  if (!COMPARISONS.includes(node.name) && !isAmongLiterals) return [];
  const literals = node.operands.flatMap(literalsIn);
  return node.operands.flatMap((side) =>
    side.type === 'variable' ? [{ name: side.name, literals }] : [],
  );
}

function literalsIn(node: Node): Json[] {
  if (node.type === 'literal') return [node.value];
  return node.type === 'list' ? node.operands.flatMap(literalsIn) : [];
}
