import { parseExpression, parseUnaryTests } from 'feelin';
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

type LezerNode = ReturnType<typeof parseExpression>['topNode'];

/** A chain such as `a + b + c` nests by one level a term, so this is well above `MAX_DEPTH`. */
const MAX_TREE_DEPTH = MAX_DEPTH * 5;

const TOKEN = /"(?:\\[^]|[^"\\])*"|`[^`]*`|\/\/.*|\/\*[^]*?\*\/|[\p{L}\p{N}_]+|\S/gu;

/** Parses FEEL, or throws. A name with a keyword or a symbol in it is one name only if it is known. */
export function parseFeel(source: string, form: FeelForm, names: readonly string[]): Syntax {
  // The parser's time and memory grow with the square of a list's or a context's length.
  if ((source.match(TOKEN)?.length ?? 0) > MAX_TOKENS) throw new Error(`It has more than ${MAX_TOKENS} parts. Split it up.`);
  const known = [...names, 'get or else'].filter((name) => source.includes(name));
  const parse = form === 'expression' ? parseExpression : parseUnaryTests;

  function convert(node: LezerNode, depth: number): Syntax {
    if (node.type.isError) throw new Error(syntaxProblem(source, node.from));
    if (depth > MAX_TREE_DEPTH) throw new Error('It is nested too deeply. Split it up.');
    const children: Syntax[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (child.type.isError || !child.type.isSkipped) children.push(convert(child, depth + 1));
    }
    const { name: type, from, to } = node;
    return { type, from, to, text: source.slice(from, to), children };
  }

  const context = Object.fromEntries(known.map((name) => [name, null]));
  return convert(parse(source, context, DIALECT).topNode, 0);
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
