import { isHeldExactly } from '../../../base/exact-numbers';
import type { Syntax } from './syntax';
import { decimal, type Numeric } from './values';

const ESCAPE = /\\(?:u([\da-fA-F]{4})|U(0[\da-fA-F]{5}|10[\da-fA-F]{4})|(["'\\nrt]))/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Any other backslash stays, as patterns need: `"\d+"`. */
export const unquote = (literal: string): string =>
  literal
    .slice(1, -1)
    .replace(ESCAPE, (_, short?: string, long?: string, plain: string = '') =>
      plain ? (CONTROLS[plain] ?? plain) : String.fromCodePoint(parseInt(short ?? long ?? '', 16)),
    );

/** Null if it is out of range. A double is kept where it is exact, as doubles compare faster. */
export function numberOf(text: string): Numeric | null {
  if (isHeldExactly(text)) return Number(text);
  const number = decimal(text).toSignificantDigits();
  return number.isFinite() ? number : null;
}

export function nameIn({ text }: Syntax): string {
  if (text.startsWith('"')) return unquote(text);
  return text.startsWith('`') ? text.slice(1, -1) : text.replace(/\s+/g, ' ');
}
