import { containing, type Parameters } from './parameters';

/**
 * SQL for "`expression` holds this very text, in any case", for columns without a folded copy.
 * What `lower` does beyond ASCII depends on the database's locale, so the letters that matter
 * are translated first.
 */
export function containsText(parameters: Parameters, expression: string, text: string): string {
  const wanted = text.toLowerCase().normalize();
  const letters = [...wanted]
    .filter((letter) => letter > '~' && [...letter.toUpperCase()].length === 1)
    .join('');
  const folded = letters
    ? `translate(normalize(${expression}), ${parameters.add(letters.toUpperCase(), 'text')}, ${parameters.add(letters, 'text')})`
    : expression;
  return `lower((${folded}) COLLATE "C") LIKE ${parameters.add(containing(wanted), 'text')}`;
}
