import { isPlainObject } from 'es-toolkit';
import { parser, trackVariables, VariableContext } from 'lezer-feel';
import { MAX_DEPTH, MAX_TOKENS } from '../limits';

/** Camunda's flavour of FEEL adds `backtick names` and strings of several lines. */
export const DIALECT = 'camunda';

export type FeelForm = 'expression' | 'unaryTests';

export interface Syntax {
  type: string;
  from: number;
  to: number;
  text: string;
  children: Syntax[];
}

type LezerNode = ReturnType<typeof parser.parse>['topNode'];

/** A chain such as `a + b + c` nests by one level a term, so this is well above `MAX_DEPTH`. */
const MAX_TREE_DEPTH = MAX_DEPTH * 5;

const TOKEN = /"(?:\\[^]|[^"\\])*"?|`[^`]*`?|\/\/.*|\/\*[^]*?(?:\*\/|$)|[\p{L}\p{N}_]+|\S/gu;

/**
 * The parser tracks the keys of contexts, and by default merges them deeply, which a short text can
 * make take for ever. Evaluation has a time limit for that; deployment has none.
 */
class ShallowContext extends VariableContext {
  static override of(...contexts: unknown[]): VariableContext {
    const entries = contexts.map((context) =>
      context instanceof VariableContext ? context.value : context,
    );
    return new ShallowContext(Object.assign({}, ...entries.filter(isPlainObject)));
  }
}

/** Parses FEEL, or throws. A name with a keyword or a symbol in it is one name only if it is known. */
export function parseFeel(source: string, form: FeelForm, names: readonly string[]): Syntax {
  // The parser's time and memory grow with the square of a list's or a context's length.
  if ((source.match(TOKEN)?.length ?? 0) > MAX_TOKENS)
    throw new Error(`It has more than ${MAX_TOKENS} parts. Split it up.`);
  const known = [...names, 'get or else', 'years and months duration'].filter((name) =>
    source.includes(name),
  );
  const configured = parser.configure({
    top: form === 'expression' ? 'Expression' : 'UnaryTests',
    dialect: DIALECT,
    contextTracker: trackVariables(
      Object.fromEntries(known.map((name) => [name, null])),
      ShallowContext,
    ),
    // Recovering from an error can take a minute, and the first one is all that is reported.
    strict: true,
  });
  try {
    return convert(configured.parse(source).topNode, source, 0);
  } catch (cause) {
    const position = /^No parse at (\d+)/.exec((cause as Error).message)?.[1];
    const message = position
      ? syntaxProblem(source, Number(position))
      : 'It is nested too deeply. Split it up.';
    throw new Error(message, { cause });
  }
}

function convert(node: LezerNode, source: string, depth: number): Syntax {
  if (depth > MAX_TREE_DEPTH) throw new RangeError('The tree is too deep.');
  const children: Syntax[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.type.isSkipped) children.push(convert(child, source, depth + 1));
  }
  const { name: type, from, to } = node;
  return { type, from, to, text: source.slice(from, to), children };
}

function syntaxProblem(source: string, at: number): string {
  const rest = source.slice(at, at + 20).trim();
  if (!rest) return 'It is not valid FEEL: it ends too early.';
  const hint = rest.startsWith("'") ? ' Put text in double quotes.' : '';
  return `It is not valid FEEL at character ${at + 1}, near \`${rest}\`.${hint}`;
}

/** The name in a VariableName, Name or Key. */
export function nameOf({ text }: Syntax): string {
  return /^[`"]/.test(text) ? text.slice(1, -1) : text.replace(/\s+/g, ' ');
}

/** The name of the function that a node calls, if it is a call by name. */
export function calleeOf({ type, children: [callee] }: Syntax): string | null {
  const isCall = type === 'FunctionInvocation' || type === 'DateTimeLiteral';
  const isNamed = callee?.type === 'VariableName' || callee?.type === 'DateTimeConstructor';
  return isCall && isNamed ? nameOf(callee) : null;
}

export const argumentsOf = (call: Syntax): Syntax[] =>
  call.children.find(({ type }) => type === 'PositionalParameters')?.children ?? [];

export const descendantsOf = (node: Syntax): Syntax[] => [
  node,
  ...node.children.flatMap(descendantsOf),
];
