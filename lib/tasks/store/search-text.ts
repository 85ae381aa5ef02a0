import type { NewTask } from '@/engine/tasks/task';
import { foldText } from '@/lib/platform/db/contains-text';

export function headerText({ name, description, businessKey, processName }: NewTask): string {
  return foldText([name, description, businessKey, processName].filter(Boolean).join('\n'));
}

// Numbers follow the header's text spelt in capitals, which folded text never has. So the one
// trigram index finds task 12, and a search for 12 is not flooded by tasks 120 to 129.
const DIGITS = 'ABCDEFGHIJ';

/** SQL that spells these ids. */
export const spellNumbersSql = (...ids: string[]): string =>
  `translate(concat_ws('N', '', ${ids}, ''), '0123456789', '${DIGITS}')`;

/** A LIKE pattern for the number that a word such as `12` or `#12` is, else null. */
export function numberPattern(word: string): string | null {
  const digits = /^#?(\d+)$/.exec(word)?.[1];
  return digits ? `%N${[...digits].map((digit) => DIGITS[Number(digit)]).join('')}N%` : null;
}
