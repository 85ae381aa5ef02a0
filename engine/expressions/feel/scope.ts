import { nameOf, type Syntax } from './syntax';

/** A name that the expression doesn't bind itself. */
export interface FreeName {
  node: Syntax;
  name: string;
  isCalled: boolean;
  /** Inside a filter a name is an item's key if it has one, else a variable. */
  isInFilter: boolean;
}

export function freeNames(root: Syntax): FreeName[] {
  const found: FreeName[] = [];

  function visit(node: Syntax, parent: Syntax, bound: string[], isInFilter: boolean): void {
    if (node.type === 'Type') return;
    if (node.type === 'VariableName') {
      const name = nameOf(node);
      const isCalled = parent.type === 'FunctionInvocation';
      if (!bound.includes(name)) found.push({ node, name, isCalled, isInFilter });
      return;
    }
    let visible = bound;
    for (const [index, child] of node.children.entries()) {
      const isFilter = node.type === 'FilterExpression' && index > 0;
      const own = [...(isFilter ? ['item'] : []), ...(isFunctionEntry(child) ? binds(child) : [])];
      visit(child, node, own.length > 0 ? [...visible, ...own] : visible, isInFilter || isFilter);
      const added = binds(child);
      if (added.length > 0) visible = [...visible, ...added];
    }
  }

  visit(root, root, [], false);
  return found;
}

/** A function in a context may call itself. */
const isFunctionEntry = (node: Syntax): boolean =>
  node.type === 'ContextEntry' && node.children[1]?.type === 'FunctionDefinition';

/** The names that a node brings into scope for the siblings after it. */
function binds(node: Syntax): string[] {
  switch (node.type) {
    case 'for':
      return ['partial'];
    case 'InExpressions':
    case 'FormalParameters':
      return node.children.flatMap(binds);
    case 'InExpression':
    case 'FormalParameter':
    case 'ContextEntry':
      return node.children.slice(0, 1).map(nameOf);
    default:
      return [];
  }
}
