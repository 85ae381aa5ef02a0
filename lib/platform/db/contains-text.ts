import { uniq } from 'es-toolkit';
import { containing, type Parameters } from './parameters';

/** Letters whose accent Unicode doesn't take apart. The SQL function `plain_letters` agrees. */
const PLAIN = { ø: 'o', ł: 'l', đ: 'd', ħ: 'h', æ: 'ae', œ: 'oe', ς: 'σ' };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/**
 * Drops case and accents. It is done here, because what SQL's `lower` does beyond ASCII depends on
 * the database's locale. Going through upper case makes "ß" meet "SS".
 */
export const foldText = (text: string): string =>
  text
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(UNPLAIN, (letter) => PLAIN[letter as keyof typeof PLAIN])
    .normalize('NFC');

/** What a search must all find, in any order. */
export const wordsOf = (text: string): string[] => uniq(foldText(text).trim().split(/\s+/));

/** SQL for "`expression` holds each of these words", for columns without a folded copy. */
export function containsText(parameters: Parameters, expression: string, text: string): string {
  const words = wordsOf(text);
  const letters = [...words.join('')].filter((letter) => letter > '~').join('');
  const plain = `plain_letters(${expression})`;
  const folded = letters
    ? `translate(${plain}, ${parameters.add(letters.toUpperCase(), 'text')}, ${parameters.add(letters, 'text')})`
    : plain;
  return `lower(${folded} COLLATE "C") LIKE ALL (${parameters.add(words.map(containing), 'text[]')})`;
}
