import { MAX_SOURCE_LENGTH } from '../limits';
import { argumentsOf, calleeOf, type Syntax } from './syntax';
import { temporalKindOf } from './temporal';

interface Options {
  aliases: Map<Syntax, string>;
  hasTemporals: boolean;
}

/**
 * Prints a tree back as FEEL, with calls to the helpers in `helpers.ts` wherever feelin alone
 * would give null or a wrong answer for what works in Zeebe.
 */
export function rewrite(root: Syntax, { aliases, hasTemporals }: Options): string {
  function print(node: Syntax): string {
    return aliases.get(node) ?? special(node) ?? splice(node, print);
  }

  function special(node: Syntax): string | null {
    switch (node.type) {
      case 'NumericLiteral':
        // feelin reads 1e3 as 1.
        return node.text.replace(/^(-?\d+)(?=e)/i, '$1.0');
      case 'PositiveUnaryTests':
        return node === root.children.find(({ type }) => type === node.type)
          ? splice(node, cellTest)
          : null;
      case 'FilterExpression':
        return filter(node);
      case 'DateTimeLiteral':
        return constructor(node);
      case 'Comparison':
        return hasTemporals ? comparison(node) : null;
      case 'ArithmeticExpression':
        return hasTemporals ? arithmetic(node) : null;
      default:
        return null;
    }
  }

  /** feelin takes a name, path or call in brackets for an index, and so never shows it the item. */
  function filter({ children: [list, , test] }: Syntax): string | null {
    if (!list || !test || !/^(VariableName|PathExpression|FunctionInvocation)$/.test(test.type)) {
      return null;
    }
    const inside = print(test);
    // It is printed twice, so each level of nesting doubles the text.
    if (inside.length > MAX_SOURCE_LENGTH) throw new Error('Its filters are nested too deeply.');
    return `_select(${print(list)}, ${inside}, function(_items) _items[(${inside}) = true])`;
  }

  /** feelin takes a variable that holds true or false for the verdict, rather than comparing with it. */
  function cellTest(test: Syntax): string {
    const isValue = test.children.every(isStored) && !test.text.includes('?');
    return isValue ? `(? in ${print(test)})` : print(test);
  }

  function constructor(node: Syntax): string | null {
    const [text, ...others] = argumentsOf(node);
    const kind = calleeOf(node);
    // Given text for the date, feelin drops the time.
    if (kind === 'date and time' && others.length === 1) {
      return `${kind}(${argumentsOf(node)
        .map((part) => `_temporal(${print(part)}, "any")`)
        .join(', ')})`;
    }
    return text && others.length === 0 ? `${kind}(_iso(${print(text)}, "${kind}"))` : null;
  }

  /** Variables hold dates as text, so one that meets a date is read as a date. */
  function comparison(node: Syntax): string | null {
    const kind = node.children.map(temporalKindOf).find(Boolean);
    return kind ? splice(node, (child) => operand(child, kind)) : null;
  }

  function arithmetic(node: Syntax): string | null {
    const [left, operator, right] = node.children;
    if (!left || !operator || !right) return null;
    if (operator.text === '*' || operator.text === '/') {
      return `_scale(${print(left)}, "${operator.text}", ${print(right)})`;
    }
    return node.children.some(temporalKindOf) ? splice(node, (side) => operand(side, 'any')) : null;
  }

  function operand(node: Syntax, kind: string): string {
    return isStored(node) ? `_temporal(${print(node)}, "${kind}")` : print(node);
  }

  return print(root);
}

const isStored = ({ type }: Syntax): boolean =>
  type === 'VariableName' || type === 'PathExpression';

/** A node's text with each child replaced. */
function splice(node: Syntax, replace: (child: Syntax) => string): string {
  let text = '';
  let at = 0;
  for (const child of node.children) {
    text += node.text.slice(at, child.from - node.from) + replace(child);
    at = child.to - node.from;
  }
  return text + node.text.slice(at);
}
