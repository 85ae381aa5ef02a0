import type { Dialect } from './core/expression';

/** `script` is Groovy or JavaScript, of which only a one-line condition is understood. */
export type DeclaredLanguage = 'feel' | 'juel' | 'java' | 'xpath' | 'script' | 'other' | 'none';

/** Which language a `script` or `java` one is. */
export function dialectOf(language: string | null | undefined): Dialect {
  if (declaredLanguage(language) === 'script')
    return /groovy/i.test(language ?? '') ? 'groovy' : 'javascript';
  return /mvel/i.test(language ?? '') ? 'mvel' : 'java';
}

const PATTERNS: [RegExp, DeclaredLanguage][] = [
  [/^$|xhtml|XMLSchema/i, 'none'],
  [/feel|omg\.org\/spec\/DMN/i, 'feel'],
  [/\bj?u?el\b/i, 'juel'],
  [/xpath/i, 'xpath'],
  [/groovy|javascript|ecmascript|\bjs\b/i, 'script'],
  [/java|mvel/i, 'java'],
];

/** Reads an `expressionLanguage`, `language` or `scriptFormat`: a name, a media type or a URI. */
export function declaredLanguage(language: string | null | undefined): DeclaredLanguage {
  return PATTERNS.find(([pattern]) => pattern.test(language?.trim() ?? ''))?.[1] ?? 'other';
}
