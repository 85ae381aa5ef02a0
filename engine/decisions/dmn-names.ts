import { descendants, nameOf, type XmlElement } from '../base/xml/xml-element';

const NAMED =
  /^(decision(Service)?|inputData|businessKnowledgeModel|variable|(formalP|p)arameter|item(Definition|Component)|column|output)$/;
const WORD = /[\p{L}\p{N}_]+/gu;
const FUNCTION_KEY = /[{,]\s*([\p{L}\p{N}_]+(?: [\p{L}\p{N}_]+)*)\s*:\s*function\b/gu;

/**
 * Finds the file's names that a cell may mention. They may hold keywords and symbols, or be
 * functions and types. Their words are indexed, so a cell costs the same in a file of any size.
 */
export function indexNames(root: XmlElement): (text: string) => string[] {
  const byWords = new Map<string, Set<string>>();
  for (const name of descendants(root).flatMap(namesOf)) {
    let key = '';
    for (const word of name.match(WORD) ?? []) {
      key += ` ${word}`;
      if (!byWords.has(key)) byWords.set(key, new Set());
    }
    byWords.get(key)?.add(name);
  }
  return (text) => {
    const words = text.match(WORD) ?? [];
    const found = new Set<string>();
    for (const [start, first] of words.entries()) {
      for (let at = start, key = ` ${first}`; byWords.has(key); key += ` ${words[++at] ?? ''}`)
        byWords.get(key)?.forEach((name) => found.add(name));
    }
    return [...found];
  };
}

function namesOf(element: XmlElement): string[] {
  if (element.name === 'text')
    return Array.from(element.text.matchAll(FUNCTION_KEY), ([, key = '']) => key);
  const name = NAMED.test(element.name) && nameOf(element);
  return name && name.length <= 255 ? [name] : [];
}
