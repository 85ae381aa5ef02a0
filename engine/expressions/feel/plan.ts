import { uniq } from 'es-toolkit';
import { aliasOf, findFunction, type Callable } from './functions';
import { rewrite } from './rewrite';
import { freeNames } from './scope';
import { descendantsOf, parseFeel, type FeelForm, type Syntax } from './syntax';
import { temporalKindOf, type TemporalKind } from './temporal';

/** A checked FEEL text, ready for feelin. */
export interface Plan {
  program: string;
  reads: string[];
  /** Those of `reads` that can only be variables. */
  needs: string[];
  /** By the aliases that `program` uses, so that a variable named `count` hides no function. */
  functions: Record<string, Callable>;
  /** The kind of date, time or duration that the text mentions first. */
  temporalKind: TemporalKind | null;
}

/** Throws on bad syntax and on a function that doesn't exist, which feelin would take for null. */
export function planFeel(source: string, form: FeelForm, names: readonly string[]): Plan {
  const tree = parseFeel(source, form, names);
  const nodes = descendantsOf(tree);
  if (nodes.some(isDoubleEquals)) throw new Error('FEEL compares with = rather than ==.');
  if (nodes.some(isMethodCall) && !nodes.some(({ type }) => type === 'FunctionDefinition')) {
    throw new Error('FEEL has no methods. Call a function instead, such as count(list).');
  }

  const free = freeNames(tree);
  const functions: Record<string, Callable> = {};
  const aliases = new Map<Syntax, string>();
  for (const { node, name } of free.filter(({ isCalled }) => isCalled)) {
    const callable = findFunction(name);
    if (!callable) throw new Error(`FEEL has no function "${name}".`);
    const alias = aliasOf(name);
    functions[alias] = callable;
    aliases.set(node, alias);
  }

  const variables = free.filter(({ isCalled }) => !isCalled);
  const temporalKind = nodes.map(temporalKindOf).find(Boolean) ?? null;
  return {
    program: rewrite(tree, { aliases, hasTemporals: temporalKind !== null }),
    reads: uniq(variables.map(({ name }) => name)),
    needs: uniq(variables.filter(({ isInFilter }) => !isInFilter).map(({ name }) => name)),
    functions,
    temporalKind,
  };
}

const isDoubleEquals = ({ type, children: [, operator, right] }: Syntax): boolean =>
  type === 'Comparison' &&
  operator?.type === 'CompareOp' &&
  right?.type === 'SimplePositiveUnaryTest' &&
  right.text.startsWith('=');

const isMethodCall = ({ type, children: [callee] }: Syntax): boolean =>
  type === 'FunctionInvocation' && callee?.type === 'PathExpression';
