import { escapeRegExp, uniq } from 'es-toolkit';
import { isJsonObject, type Json } from '@/engine/base/json';
import { foldText } from '@/lib/platform/db/contains-text';

export interface Account {
  id: string;
  name: string;
  email: string | null;
  pseudonym: string;
  /** Somebody else's name is, or contains, theirs. */
  hasNamesake: boolean;
  /** A group has their id. */
  hasGroupTwin: boolean;
}

/** Somebody who is being erased, with the ways to know them in text. */
export interface Leaver extends Account {
  /** Their id, name and address. */
  terms: string[];
  /** Finds the terms that can mean nobody and nothing else. */
  certain: RegExp;
  /** Finds them all. */
  possible: RegExp;
  /** Finds them all in folded text, also as part of `leave-ann`. */
  mentioned: RegExp;
}

/** Scripts that set their words apart. */
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{N}]`;

/** "ann" is no word in "annual", nor in "ann.other" if the dot is among the `joints`. */
function asWords(terms: string[], joints: string, flags: string): RegExp {
  const spellings = uniq([...terms, ...terms.map(foldText)])
    .filter((term) => term.trim())
    .sort((a, b) => b.length - a.length)
    .map((term) => escapeRegExp(term).replace(/\s+/g, String.raw`\s+`));
  const any = spellings.join('|') || '(?!)';
  return new RegExp(`(?<!${LETTER}[${joints}]?)(?:${any})(?![${joints}]?${LETTER})`, flags);
}

/** "will" and "1042" may be meant as a word or an amount. */
const isPlain = (term: string): boolean => /^([\p{L}\p{M}]+|\p{N}+)$/u.test(term);

export function toLeaver(account: Account): Leaver {
  const { id, name, email, hasNamesake } = account;
  const terms = uniq([id, name, email ?? id]);
  const own = [id, email ?? id, hasNamesake ? id : name].filter((term) => !isPlain(term));
  return {
    ...account,
    terms,
    certain: asWords(own, '._@-', 'giu'),
    possible: asWords(terms, '._@-', 'giu'),
    mentioned: asWords(terms, '._', 'iu'),
  };
}

export function isMentioned(value: Json | undefined, leaver: Leaver): boolean {
  if (typeof value === 'string') return leaver.mentioned.test(foldText(value));
  // A staff number, but no counter.
  if (typeof value === 'number') return value >= 1000 && String(value) === leaver.id;
  const inner = isJsonObject(value) ? Object.values(value) : Array.isArray(value) ? value : [];
  return inner.some((each) => isMentioned(each, leaver));
}
