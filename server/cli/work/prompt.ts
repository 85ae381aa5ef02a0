import { createInterface } from 'node:readline';
import { printable } from '../io/terminal';

/** Ctrl+D, Ctrl+C, or the end of piped answers. */
export class EndOfInput extends Error {}

/** Asks, and answers with the trimmed line. */
export type Prompt = (question: string) => Promise<string>;

/** A count, or a place in a list. Anything but digits is NaN: `1.000` is not 1 to everybody. */
export const wholeNumber = (typed: string): number => (/^\d+$/.test(typed) ? Number(typed) : NaN);

export function openPrompt(): Prompt {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Unlike `question`, the iterator keeps lines that arrive before they are asked for.
  const lines = terminal[Symbol.asyncIterator]();
  return async (question) => {
    const text = `${printable(question)} `;
    terminal.setPrompt(text);
    process.stdout.write(text);
    const { done, value } = await lines.next();
    if (done) throw new EndOfInput();
    return value.trim();
  };
}
