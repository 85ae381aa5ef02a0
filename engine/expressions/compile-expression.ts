import { parseExpression } from 'feelin';
import { literal, type Expression } from './expression';

export interface CompileOptions {
  position: 'value' | 'condition' | 'script';
  language?: string | null;
}

export function compileExpression(
  text: string,
  { position, language }: CompileOptions,
): Expression {
  const trimmed = text.trim();
  if (/[$#]\{/.test(trimmed) && !trimmed.startsWith('=')) {
    return { language: 'broken', source: text, problem: 'JUEL is not supported yet.' };
  }
  if (!trimmed.startsWith('=') && position === 'value' && !/feel/i.test(language ?? ''))
    return literal(text);
  const source = trimmed.replace(/^=/, '').trim();
  const reads = new Set<string>();
  let isValid = true;
  parseExpression(source, {}, 'camunda').iterate({
    enter(node) {
      if (node.type.isError) isValid = false;
      if (node.name === 'VariableName') reads.add(source.slice(node.from, node.to));
    },
  });
  return isValid
    ? { language: 'feel', source, reads: [...reads] }
    : { language: 'broken', source, problem: 'It is not valid FEEL.' };
}
