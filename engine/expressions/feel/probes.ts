import type { Json } from '../../base/json';
import type { FeelText } from '../core/expression';
import type { Probe } from '../core/outcome';
import type { Node } from './node';
import { expressionTree } from './run-feel';

export const feelProbes = (text: FeelText): Probe[] =>
  truthProbes(expressionTree(text)).filter(({ name }) => text.reads.includes(name));

/** The probes of a node that stands where true or false is expected. */
function truthProbes(node: Node): Probe[] {
  switch (node.type) {
    case 'name':
      return [{ name: node.name, literals: [], isTruthTest: true }];
    case 'comparison':
      return compared([node.left, node.right]);
    case 'in':
      return compared(
        [node.value],
        node.tests.map((test) => test.node),
      );
    case 'call': {
      const called = node.callee.type === 'name' && node.callee.name;
      if (called === 'not') return node.values.flatMap(truthProbes);
      // Only `list contains(["a", "b"], x)`: a variable in first place is a list.
      const isAmongLiterals = called === 'list contains' && node.values[0]?.type === 'list';
      return isAmongLiterals || called === 'is defined' ? compared(node.values) : [];
    }
    case 'and':
    case 'or':
      return node.operands.flatMap(truthProbes);
    case 'if':
      return [node.condition, node.then, node.otherwise].flatMap(truthProbes);
    default:
      return [];
  }
}

function compared(sides: Node[], others = sides): Probe[] {
  const literals = others.flatMap(literalsIn);
  return sides.flatMap((side) => (side.type === 'name' ? { name: side.name, literals } : []));
}

/** The literals of a value, a list, a range or a unary test. */
function literalsIn(node: Node): Json[] {
  switch (node.type) {
    case 'constant':
      return typeof node.value === 'object' ? [] : [node.value];
    case 'list':
      return node.items.flatMap(literalsIn);
    case 'interval':
      return [node.start, node.end].flatMap(literalsIn);
    default:
      return node.type === 'bound' ? literalsIn(node.value) : [];
  }
}
